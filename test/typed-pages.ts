import { applyLearned, learnTarget } from "@/lib/learning/learn-target";

/** Pages from lines of fixed-width text, parted by form feeds. `doubts` and `struck` name words. */
export const pagesOf = (text, { readBy = "text-layer", doubts = {}, struck = [] } = {}) =>
  text.split("\f").map((page, at) => {
    const lines = page.split("\n").map((line, row) =>
      [...line.matchAll(/\S+/g)].map(({ 0: word, index }) => {
        const y0 = 0.05 + row * 0.016;
        const box = { x0: index / 120, x1: (index + word.length) / 120, y0, y1: y0 + 0.012 };
        const marks = { ...(doubts[word] && { doubts: doubts[word] }), ...(struck.includes(word) && { struck: true }) };
        return { text: word, confidence: doubts[word] ? 0.7 : 1, ...box, ...marks };
      }),
    );
    return { number: at + 1, width: 600, height: 800, turn: 0, readBy, lines: lines.filter((line) => line.length > 0) };
  });

export const targetOf = (name, more = {}) => ({
  path: name,
  names: [name],
  field: { id: name, name, kind: "text", ...more },
});

/** Each example is a document's text and its label. */
export const learn = (target, examples, settings = {}) =>
  learnTarget({ target, settings, examples: examples.map(([text, value]) => ({ pages: pagesOf(text), value })) });

export const read = (learned, text, options) => applyLearned(learned, pagesOf(text, options));
