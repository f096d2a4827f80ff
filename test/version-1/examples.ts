import { range } from "es-toolkit";

// The documents from which the first release learned the files in learned/. Nothing here may change.

const text = (name) => ({ id: name, name, kind: "text" });
const targetOf = (field) => ({ path: field.name, names: [field.name], field });

const BUYERS = [
  "Alder Books",
  "Birch Tools Ltd",
  "Cedar Paper",
  "Dogwood Tea Rooms",
  "Elm Garage",
  "Fir Cycles",
  "Gorse Inn",
];
const GOODS = ["Rope", "White paint", "Brass nails", "Sandpaper", "Wood glue"];

const rowsOf = (n) =>
  range(3).map((row) => ({
    zone: GOODS[(n + row) % 5],
    level: 11.5 + n + 7 * row,
    state: (n + row) % 2 ? "late" : "sent",
  }));

export const textOf = (n) =>
  [
    "Delivery note",
    `Carrier     Swift Vans ${n}`,
    `Attention   ${BUYERS[n % 7]}`,
    n % 2 ? "Handle with care, since the goods are fragile" : "Stack freely",
    "",
    "Code    Goods           Unit    Line",
    ...rowsOf(n).map(({ zone, level, state }, row) =>
      [`X${n}${row}`.padEnd(8), zone.padEnd(16), "2.25    ", level.toFixed(2), state === "late" ? "   *" : ""].join(""),
    ),
  ].join("\n");

const row = [
  text("zone"),
  { ...text("level"), kind: "amount", type: "number" },
  { ...text("state"), kind: "choice", choices: ["sent", "late"] },
];

/** Each target with its label for document `n`. The names say nothing, so only what was learned can find the values. */
export const TARGETS = {
  field: [targetOf(text("alpha")), (n) => BUYERS[n % 7]],
  table: [targetOf({ ...text("beta"), kind: "list", item: { ...text("row"), kind: "group", fields: row } }), rowsOf],
  choice: [targetOf({ ...text("gamma"), kind: "choice", choices: ["A", "B"] }), (n) => (n % 2 ? "A" : "B")],
};

export const packetOf = (n) => ({
  text: [textOf(n), "and the rest of the goods will follow next week by road", textOf(n + 1)].join("\f"),
  sections: [
    { class: "note", pages: [1, 2] },
    { class: "note", pages: [3] },
  ],
});
