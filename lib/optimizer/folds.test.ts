import { range } from "es-toolkit";
import { expect, it } from "vitest";
import { assignFolds } from "./folds";

it("never puts both packets of a rare class in one fold", () => {
  const packets = range(12).map((n) => ({
    id: `${n}`,
    file: { hash: `hash ${n}`, path: "" },
    segment: null,
    truth: {
      sections: ["form", n < 2 ? "receipt" : "letter"].map((name, page) => ({ class: name, pages: [page + 1] })),
    },
  }));
  for (const seed of range(30)) {
    const [first, second] = assignFolds(packets, seed).filter(({ id }) => Number(id) < 2);
    expect(first.fold).not.toBe(second.fold);
  }
});
