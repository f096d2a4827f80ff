import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { seededRandom } from "@/lib/random";
import { type Dice, dice, printDay } from "@/lib/sample/invoice";
import { emptyPdf, GREY, PageCanvas } from "@/lib/sample/page-canvas";
import { A4, drawEntries, drawTable, moneyLike } from "@/lib/sample/parts";

/** In cents. `balance` is null where the bank prints none. */
type Entry = { day: number; description: string; amount: number; balance: number | null };
type Bank = (canvas: PageCanvas, entries: Entry[]) => Entry[];

const PAYEES = [
  "Fernwhistle Grocers",
  "City Water Board",
  "Oddmarrow Fuel 2217",
  "Puddlewick Insurance premium for policy",
  "Transfer to savings",
  "Snickerby Cafe",
  "Monthly fee",
];
const PAYERS = [
  "Payroll Gloamridge Robotics",
  "Interest",
  "Refund from Inkwhistle Books for returned order",
  "Cheque deposit",
];

const FRAME = { left: 44, right: 551, heading: { color: GREY } };
const point = moneyLike("1,234.50");
const comma = moneyLike("1.234,50");
const text = (heading: string, x: number, width: number) => ({
  heading,
  x,
  width,
  cell: (entry: Entry) => entry.description,
});
const paidOut = ({ amount }: Entry) => (amount < 0 ? point(-amount) : null);
const paidIn = ({ amount }: Entry) => (amount > 0 ? point(amount) : null);
const balance = (entry: Entry) => (entry.balance === null ? null : point(entry.balance));
const withoutBalances = (entries: Entry[]) => entries.map((entry) => ({ ...entry, balance: null }));

/** Each draws the entries and returns them as it printed them. */
const BANKS: Record<string, Bank> = {
  "Debits apart": (canvas, entries) => {
    const columns = [
      { heading: "Date", x: 44, width: 40, cell: ({ day }: Entry) => printDay(day, "MM/DD") },
      text("Description", 92, 190),
      { heading: "Withdrawals", x: 390, cell: paidOut },
      { heading: "Deposits", x: 470, cell: paidIn },
      { heading: "Balance", x: 551, cell: balance },
    ];
    drawTable(canvas, { ...FRAME, columns }, entries, 170);
    return entries;
  },
  "Date once a day": (canvas, entries) => {
    const shown = entries.map((entry, at) =>
      entries[at + 1]?.day === entry.day ? { ...entry, balance: null } : entry,
    );
    const date = ({ day }: Entry, at: number) => (entries[at - 1]?.day === day ? null : printDay(day, "D MMM"));
    const columns = [
      { heading: "Date", x: 44, width: 50, cell: date },
      { heading: "Type", x: 100, width: 30, cell: ({ amount }: Entry) => (amount < 0 ? "DD" : "BGC") },
      text("Details", 136, 180),
      { heading: "Paid out", x: 400, cell: paidOut },
      { heading: "Paid in", x: 475, cell: paidIn },
      { heading: "Balance", x: 551, cell: balance },
    ];
    drawTable(canvas, { ...FRAME, columns, carry: (cents) => ["Carried forward", point(cents)] }, shown, 170);
    return shown;
  },
  "Two tables": (canvas, entries) => {
    const date = { heading: "Posted", x: 44, width: 60, cell: ({ day }: Entry) => printDay(day, "MM/DD/YY") };
    const amount = { heading: "Amount", x: 551, cell: (entry: Entry) => moneyLike("$1,234.50")(entry.amount) };
    const parts = [1, -1].map((sign) => entries.filter((entry) => entry.amount * sign > 0));
    let y = 170;
    for (const [at, part] of parts.entries()) {
      y = drawTable(
        canvas,
        { ...FRAME, columns: [date, text(at ? "Payments" : "Additions", 120, 330), amount] },
        part,
        y,
      );
      y = drawEntries(canvas, [["Total", point(part.reduce((sum, entry) => sum + entry.amount, 0))]], 400, 551, y + 14);
    }
    const days = [
      { ...date, heading: "Day" },
      { heading: "Ledger balance", x: 240, cell: balance },
    ];
    drawTable(canvas, { ...FRAME, columns: days }, entries.slice(-4), y + 10);
    return withoutBalances(parts.flat());
  },
  "Sign after": (canvas, entries) => {
    const columns = [
      { heading: "Buchung", x: 44, width: 60, cell: ({ day }: Entry) => printDay(day, "DD.MM.YYYY") },
      { heading: "Wert", x: 110, width: 60, cell: ({ day }: Entry) => printDay(day + (day % 3), "DD.MM.YYYY") },
      text("Vorgang", 176, 200),
      {
        heading: "Betrag EUR",
        x: 551,
        cell: ({ amount }: Entry) => `${comma(Math.abs(amount))} ${amount < 0 ? "S" : "H"}`,
      },
    ];
    drawTable(
      canvas,
      { ...FRAME, columns, note: ({ day }) => day % 2 === 0 && `Mandat M-${day * 7919}` },
      entries,
      170,
    );
    return withoutBalances(entries);
  },
};

function inventEntries({ between, chance, pick, digits }: Dice, first: number): Entry[] {
  let [day, balance] = [first, between(200_000, 900_000)];
  return Array.from({ length: between(6, 36) }, () => {
    const amount = chance(0.25) ? between(500, 250_000) : -between(200, 40_000);
    [day, balance] = [day + between(0, 1), balance + amount];
    return {
      day,
      amount,
      balance,
      description: pick(amount > 0 ? PAYERS : PAYEES) + (chance(0.5) ? digits(" ref ######") : ""),
    };
  });
}

const COLUMNS = { date: { format: "date" }, description: {}, amount: { type: "number" }, balance: { type: "number" } };

/** Synthetic bank statements in four layouts, as a corpus with `eval/` alone. The label `bank` names the layout. */
export async function writeStatements(folder: string, documents: number): Promise<void> {
  await mkdir(join(folder, "eval"), { recursive: true });
  const schema = { properties: { bank: {}, transactions: { items: { properties: COLUMNS } } } };
  await writeFile(join(folder, "schema.json"), JSON.stringify(schema));
  const roll = dice(seededRandom(1));
  for (let index = 0; index < documents; index++) {
    const [bank, draw] = Object.entries(BANKS)[index % 4];
    const pdf = await emptyPdf();
    const canvas = new PageCanvas(pdf, { ...A4, family: index % 2 ? "serif" : "sans", size: 9.5 });
    const first = roll.between(1, 600);
    const entries = inventEntries(roll, first);
    const period = [first, first + 30].map((day) => printDay(day, index % 2 ? "DD.MM.YYYY" : "MM/DD/YYYY")).join(" - ");
    canvas.text("Synthetic statement", 44, 70, { size: 18, bold: true });
    drawEntries(
      canvas,
      [
        ["Period", period],
        ["Closing balance", balance(entries[entries.length - 1])],
      ],
      330,
      551,
      110,
    );
    const transactions = draw(canvas, entries).map(({ day, description, amount, balance }) => ({
      date: printDay(day),
      description,
      amount: amount / 100,
      balance: balance === null ? null : balance / 100,
    }));
    const name = join(folder, "eval", `statement-${String(index).padStart(2, "0")}`);
    await writeFile(`${name}.pdf`, await pdf.save());
    await writeFile(`${name}.json`, JSON.stringify({ bank, transactions }));
  }
}
