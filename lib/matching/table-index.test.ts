import { expect, test } from "vitest";
import { TableIndex } from "./table-index";

const index = await TableIndex.of(
  Object.entries({
    acme: "Acme Trading Ltd",
    müller: "Müller & Söhne GmbH",
    north: "Northwind Logistics, Inc.",
    anderson: "Anderson Consulting",
    andersen: "Andersen Shipping",
    "globex-uk": "Globex Ltd",
    "globex-de": "Globex GmbH",
    doe: "Doe, Jane",
    tokyo: "東京商事",
    po: "PO-001042",
    po2: "PO-2042-A",
    split: "12-345",
    plain: "778899",
  }).concat([
    ["acme", "ACME Supplies"],
    ["acme", "Acme Supplies"],
  ]),
);

test.each([
  ["ACME TRADING LIMITED", "acme"],
  ["The Acme Trading", "acme"],
  ["acme supplies", "acme"],
  ["Muller and Sohne", "müller"],
  ["North Wind Logistics Inc", "north"],
  ["Northwlnd Logistics Incorporated", "north"],
  ["Globex G.m.b.H.", "globex-de"],
  ["Acme Tradlng", "acme"],
  ["Northwind Logistiks", "north"],
  ["Jane Doe", "doe"],
  ["東京商事", "tokyo"],
  ["po 1042", "po"],
  ["PO001O42", "po"],
  ["12/345", "split"],
  ["12345", "split"],
  ["778 899", "plain"],
  ["Globex", "globex-uk,globex-de"],
])("%s matches %s", (value, ids) =>
  expect(
    index
      .match(value)
      .map(([id]) => id)
      .join(),
  ).toBe(ids),
);

test.each([
  "",
  "-",
  "Acme",
  "Acme Trading GmbH",
  "Andersen Consulting",
  "Northwind Logistics 2",
  "Glabex Ltd",
  "Acme Treding",
  "PO-001043",
  "PO-2042-B",
  "PO-2042",
  "123-45",
])("“%s” matches nothing", (value) => expect(index.match(value)).toEqual([]));

test.each([
  ["Northwind", "north"],
  ["Acme Trading Ltd, 12 High Street", "acme"],
  ["PO-001043", "po"],
  ["globex-de", "globex-de"],
])("a search for %s offers %s first", (query, id) => expect(index.search(query, 3)[0][0]).toBe(id));

test("one or two slips are found wherever in a name they fall", async () => {
  const words = ["Brambleworthing", "Quillfeatherstone"];
  const table = await TableIndex.of([["V1", words.join(" ")]]);
  const slipsIn = (word: string) =>
    [...word].flatMap((letter, at) =>
      ["", "x", `x${letter}`].map((slip) => word.slice(0, at) + slip + word.slice(at + 1)),
    );
  const once = slipsIn(words[0]);
  const names = [
    ...once.flatMap((first) => [words[1], ...slipsIn(words[1])].map((second) => `${first} ${second}`)),
    ...once.flatMap(slipsIn).map((first) => `${first} ${words[1]}`),
  ];
  expect(names.filter((name) => table.match(name).length !== 1)).toEqual([]);
});
