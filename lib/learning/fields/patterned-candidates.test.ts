import { describe, expect, it } from "vitest";
import { learn, pagesOf, read, targetOf } from "@/test/typed-pages";
import { rewrite } from "./rewrite";

const bill = (n) => `Alder Books\n\nTotal    ${120 + n}.50\nPaid     ${20 + n}.00`;
const totals = [0, 1, 2, 3].map((n) => [bill(n), `${120 + n}.50`]);

describe("a config's patterns", () => {
  const total = targetOf("total");
  const settlement = `${bill(5)}\nPlease remit 310.25 now`;

  it("lift a match over what the learner would take, and leave other documents to the learner", () => {
    expect(read(learn(total, totals), settlement).value).toBe("125.50");
    const examples = [...totals, ...[1, 2].map((n) => [`${bill(n)}\nPlease wire 7${n}.25 now`, `7${n}.25`])];
    const learned = learn(total, examples, { candidates: ["(?:wire|remit) (\\S+)"] });
    expect(read(learned, settlement).value).toBe("310.25");
    expect(read(learned, settlement).details[""].reasons).toContain("It matches one of the config's patterns.");
    expect(read(learned, bill(7)).value).toBe("127.50");
  });

  it("add a candidate that the learner does not see", () => {
    const notes = [1, 2, 3].map((n) => [`Memo\n\nWeight netto${40 + n}kg\nBoxes 5`, 40 + n]);
    const weight = targetOf("weight", { kind: "number", type: "number" });
    const learned = learn(weight, notes, { candidates: ["netto(\\d+)"] });
    expect(read(learned, "Memo\n\nWeight netto77kg\nBoxes 5").value).toBe(77);
  });

  it("keep the value out of an excluded context", () => {
    const statement = "Alder Books\n\nGrand Total    999.50\nOwed     310.25";
    expect(read(learn(total, totals), statement).value).toBe("999.50");
    const learned = learn(total, totals, { exclude: ["(?i)grand total.*"], blanks: "never" });
    expect(read(learned, statement).value).toBe("310.25");
  });
});

it("writes a length of time that is spelled out as the labels do", () => {
  const clause = (words) => `This agreement lasts for ${words} from today.`;
  const examples = [2, 3, 4].map((n) => [clause(`${n} years`), `${n}_years`]);
  const { model } = learn(targetOf("term"), examples);
  expect(rewrite(model, pagesOf(clause("five (5) years")), "five (5) years")).toBe("5_years");
});
