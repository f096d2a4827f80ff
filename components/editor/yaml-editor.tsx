"use client";

import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { linter, lintGutter } from "@codemirror/lint";
import { EditorView, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { minimalSetup } from "codemirror";
import { useEffect, useEffectEvent, useRef } from "react";
import { locateProblems } from "@/lib/config/locate-problems";

const LOOK = [
  EditorView.theme({
    "&": { height: "38rem", fontSize: "12.5px" },
    "&.cm-focused": { outline: "2px solid var(--color-accent)", outlineOffset: "-2px" },
    ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "20px" },
    ".cm-gutters": { background: "var(--color-canvas)", color: "var(--color-muted)", border: "none" },
    ".cm-cursor": { borderColor: "var(--color-ink)" },
    ".cm-selectionBackground": { background: "var(--color-accent-soft) !important" },
    ".cm-tooltip": { background: "var(--color-surface)", borderColor: "var(--color-line-strong)" },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.propertyName, color: "var(--color-accent)" },
      { tag: tags.comment, color: "var(--color-muted)" },
    ]),
  ),
];

/** Edits `initial`, and marks each problem where it stands. */
export function YamlEditor({ initial, onChange }: { initial: string; onChange(text: string): void }) {
  const parent = useRef<HTMLDivElement>(null);
  const firstText = useRef(initial);
  const changed = useEffectEvent(onChange);
  useEffect(() => {
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: firstText.current,
      extensions: [
        minimalSetup,
        lineNumbers(),
        yaml(),
        LOOK,
        lintGutter(),
        linter(
          ({ state: { doc } }) =>
            locateProblems(doc.toString()).map(({ from, to, message }) => ({
              from,
              to: Math.min(to, doc.length),
              message,
              severity: "error",
            })),
          { delay: 200 },
        ),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "The config as YAML", tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && changed(state.doc.toString())),
      ],
    });
    return () => view.destroy();
  }, []);
  return <div ref={parent} />;
}
