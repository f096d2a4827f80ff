import { describe, expect, it } from "vitest";
import { rewrite } from "@/lib/learning/fields/rewrite";
import { guessByName } from "@/lib/learning/guess-by-name";
import { learn, pagesOf, read, targetOf } from "@/test/typed-pages";

const wrapped = (text, width = 100) =>
  text.replace(new RegExp(`(?![^\\n]{1,${width}}$)([^\\n]{1,${width}}) `, "gm"), "$1\n");

const lease = ({ landlord = "Larkspur Homes Ltd", tenant = "Nora Whitfield", clauses = [] } = {}) =>
  wrapped(
    [
      "RESIDENTIAL LEASE AGREEMENT",
      `This Lease is made on March 3, 2021 by and between ${landlord}, an Ohio company (the "Landlord"), and ${tenant}, an individual (the "Tenant").`,
      "1. Repairs. The Landlord shall see to any repair within ten (10) days after it is told of the need for it.",
      ...clauses.map((clause, at) => `${at + 2}. ${clause}`),
      "Each of the parties has read all of this before signing it, and keeps a copy of it for its own records.",
    ].join("\n\n"),
  );

const TERM = "Term. This Lease shall continue for two (2) years from the date on which the keys are handed over.";
const LAW = "Law. This Lease is governed by the laws of the State of North Dakota, wherever the Tenant may live.";
const PETS = "Animals. The Tenant is allowed to keep pets in the flat, so long as they trouble none of the neighbours.";
const NO_PETS = "Animals. The Tenant is not allowed to keep pets in the flat, or in any other part of the building.";

const listOf = (name) => targetOf(name, { kind: "list", item: { id: "item", name: "item", kind: "text" } });
const guess = (target, text) => guessByName({ target, pages: pagesOf(text) });

describe("with no labels, a value in prose", () => {
  const text = lease({ clauses: [TERM, LAW] });

  it.each([
    ["landlord", "Larkspur Homes Ltd"],
    ["tenant", "Nora Whitfield"],
    ["lease_term", "2 years"],
    ["governing_law", "North Dakota"],
    ["title", "RESIDENTIAL LEASE AGREEMENT"],
  ])("is found by its passage: %s", (name, value) => expect(guess(targetOf(name), text).value).toBe(value));

  it("is blank where only other passages have such a thing", () => {
    expect(guess(targetOf("lease_term"), lease({ clauses: [LAW] })).value).toBeNull();
    expect(guess(targetOf("governing_law"), lease({ clauses: [TERM] })).value).toBeNull();
  });

  it("is found by a name that no topic has", () => {
    const cleaning =
      "Cleaning. The windows are washed at intervals of six (6) weeks by a firm that the Landlord chooses.";
    const target = targetOf("window_cleaning_interval", { kind: "duration", format: "duration" });
    expect(guess(target, lease({ clauses: [TERM, cleaning] })).value).toBe("P6W");
  });

  it("is followed from one page to the next", () => {
    const broken = lease({ clauses: [LAW] }).replace("governed by the laws", "governed by\n\n- 1 -\fthe laws");
    expect(guess(targetOf("governing_law"), broken)).toMatchObject({
      value: "North Dakota",
      details: { "": { page: 2 } },
    });
  });
});

describe("a list", () => {
  it("has each party once, and whole", () => {
    const text = lease({ landlord: "Harbor Loan and Savings Bank of Western Reserve, Inc." });
    expect(guess(listOf("parties"), text).value).toEqual([
      "Harbor Loan and Savings Bank of Western Reserve, Inc.",
      "Nora Whitfield",
    ]);
  });

  it("has a party that is known only by the short name that it is given", () => {
    const text = lease({ tenant: "Zuva Okonjo" }).replace(/,\san\sindividual/, "");
    expect(guess(listOf("parties"), text).value).toEqual(["Larkspur Homes Ltd", "Zuva Okonjo"]);
  });

  it.each([
    "Toppings: red onion, feta, green olives, rocket and pine nuts",
    "Toppings\n- red onion\n- feta\n- green olives\n- rocket\n- pine nuts",
  ])("has every item of a run", (run) => {
    const { value } = guess(listOf("toppings"), `Order 12\n\n${run}\n\n\n\nSauces: garlic, chilli`);
    expect(value).toEqual(["red onion", "feta", "green olives", "rocket", "pine nuts"]);
  });
});

describe("a question about prose", () => {
  const pets = targetOf("pets_allowed", { kind: "boolean" });

  it("is answered by the sentence that speaks of it, which is its evidence", () => {
    const { value, details } = guess(pets, lease({ clauses: [TERM, PETS] }));
    expect(value).toBe(true);
    expect(details[""]).toMatchObject({ page: 1, reasons: [expect.stringContaining("allowed to keep pets")] });
  });

  it("is answered no by a denial, and less surely by silence", () => {
    const [denied, silent] = [[NO_PETS], [TERM]].map((clauses) => guess(pets, lease({ clauses })));
    expect([denied.value, silent.value]).toEqual([false, false]);
    expect(silent.details[""].confidence).toBeLessThan(0.9);
  });

  it("takes a prohibition for a yes where it asks about one", () => {
    const target = targetOf("anti_assignment", { kind: "choice", choices: ["Yes", "No"] });
    const clause =
      "Transfer. The Tenant shall not assign this Lease to anyone without the written consent of the Landlord.";
    expect([[clause], [TERM]].map((clauses) => guess(target, lease({ clauses })).value)).toEqual(["Yes", "No"]);
  });

  it("picks the choice that its passage mentions", () => {
    const target = targetOf("rent_frequency", { kind: "choice", choices: ["weekly", "monthly", "quarterly"] });
    const clauses = [
      "Bins. The bins are emptied weekly, and must be put out by the gate on the evening before that is done.",
      "Rent. The Tenant shall pay the rent quarterly in advance, to the account that the Landlord names for it.",
    ];
    expect(guess(target, lease({ clauses })).value).toBe("quarterly");
  });
});

it("learns to reword a length of time as its labels do", () => {
  const stay = (words) =>
    lease({ clauses: [`Guests. A guest of the Tenant may stay in the flat for ${words} in any one visit.`] });
  const learned = learn(targetOf("guest_stay"), [
    [stay("a maximum of five (5) days"), "max 5 days"],
    [stay("a maximum of two (2) weeks"), "max 2 weeks"],
    [stay("one (1) month"), "1 month"],
  ]);
  expect(read(learned, stay("a maximum of twenty-one days")).value).toBe("max 21 days");
  expect(read(learned, stay("three (3) weeks")).value).toBe("3 weeks");
  expect(rewrite(learned.model, pagesOf(stay("three (3) weeks")), "Max 3 weeks")).toBe("max 3 weeks");
});
