import Markdown from "react-markdown";

const PROSE =
  "space-y-2 break-words text-[13px] leading-relaxed [&_:is(h1,h2,h3)]:pt-2 [&_:is(h1,h2,h3)]:font-semibold [&_:is(h1,h2,h3)]:text-sm [&_:is(ol,ul)]:space-y-1.5 [&_:is(ol,ul)]:pl-5 [&_code]:text-xs [&_ol]:list-decimal [&_pre]:my-2 [&_pre]:whitespace-pre-wrap [&_pre]:rounded-md [&_pre]:bg-subtle [&_pre]:p-3 [&_ul]:list-disc";

/** A skill without its header. A draft quotes an agent, so its links and images stay text. */
export function SkillText({ text }: { text: string }) {
  return (
    <div className={PROSE}>
      <Markdown disallowedElements={["a", "img"]} unwrapDisallowed>
        {text.slice(text.indexOf("\n---\n") + 5)}
      </Markdown>
    </div>
  );
}
