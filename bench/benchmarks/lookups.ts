import { faker } from "@faker-js/faker/locale/en";
import { countBy, uniqBy } from "es-toolkit";
import { type Benchmark, cpuSeconds, percent } from "@/bench/benchmark";
import { type LookupRow, readLookupTable } from "@/lib/exchange/read-lookup-table";
import { TableIndex } from "@/lib/matching/table-index";
import { foldText } from "@/lib/values/text";

const [ROWS, QUERIES] = [100_000, 300];

/** Company names made of a few hundred surnames, so that many rows differ from another in one word only. */
export const run: Benchmark = async function* () {
  faker.seed(1);
  const surname = () => faker.person.lastName().replace(/\W/g, "");
  const made = faker.helpers.multiple(() => `${surname()} & ${surname()} ${faker.commerce.department()}`, {
    count: 1.2 * ROWS,
  });
  const names = uniqBy(made, (name) => name.split(" ").map(foldText).sort().join());
  const bytes = Buffer.from(["ID,Name", ...names.slice(0, ROWS).map((name, id) => `${id},${name} Ltd`)].join("\n"));
  let index!: TableIndex<LookupRow>;
  let rows = "";
  const once = (What: string, time: number) => ({
    What,
    Right: "",
    "To review": "",
    Wrong: "",
    "CPU, ms": Math.round(1000 * time),
  });
  yield once(
    "Reading the CSV",
    await cpuSeconds(async () => {
      ({ rows } = await readLookupTable({ name: "a.csv", bytes, idColumn: "ID", textColumn: "Name" }));
    }),
  );
  yield once(
    "Indexing it",
    await cpuSeconds(async () => {
      index = await TableIndex.of(JSON.parse(rows));
    }),
  );

  const ways: Record<string, (id: number) => string> = {
    "Written otherwise": (id) => `${names[id].replace("&", "and").toUpperCase()}, LIMITED`,
    "One letter misread": (id) => names[id].replace(/[ie]/, (letter) => (letter === "i" ? "l" : "c")),
    "Not in the table": (id) => names[ROWS + id],
  };
  for (const [What, write] of Object.entries(ways)) {
    const outcomes: string[] = [];
    const time = await cpuSeconds(() => {
      for (let id = 0; id < QUERIES; id++) {
        const found = index.match(write(id));
        outcomes.push(found.length !== 1 ? "review" : found[0][0] === String(id) ? "right" : "wrong");
      }
    });
    const { right = 0, review = 0, wrong = 0 } = countBy(outcomes, (outcome) => outcome);
    const [Right, toReview, Wrong] = [right, review, wrong].map((count) => percent(count / QUERIES));
    yield { What, Right, "To review": toReview, Wrong, "CPU, ms": ((1000 * time) / QUERIES).toFixed(2) };
  }
  yield once(
    "A reviewer's search",
    (await cpuSeconds(() => names.slice(0, 10).map((name) => index.search(name, 8)))) / 10,
  );
};
