import { FACTS, type Mention, mentionsIn } from "../generator/catalogue";
import type { Dice } from "../generator/dice";
import { madeUpFacts } from "../generator/made-up";

/** A sort of table: what a schema may call it, which is also its title, and its columns in their usual order. */
export type Sort = { names: string[]; columns: Mention[] };

/** How often each is drawn, its names, and its columns in the facts of facts.txt. Model-written. */
const SORTS: [share: number, names: string, columns: string][] = [
  [
    5,
    "line items|items|lines|products",
    "position? sku? description day? quantity unit? price lineDiscount? lineRate? amount",
  ],
  [
    2,
    "line items|items|services",
    "position? quantity unit? sku? description price amount lineRate? lineTax? lineGross?",
  ],
  [1, "items|services|fees", "day? description amount"],
  [2, "goods|items|packages", "position? sku description lot? quantity unit? weight? madeIn?"],
  [2, "transactions|entries|account activity", "day valueDay? rowCode? narrative debit credit balance?"],
  [2, "transactions|payments|movements", "day valueDay? narrative rowCode? movement balance?"],
  [2, "results|tests|measurements", "rowCode? test result measure? flag? limits?"],
  [2, "charges|usage|bookings", "rowCode? label firstDay? lastDay? quantity? price? amount"],
  [2, "services|periods|subscriptions", "position? rowCode? description firstDay lastDay quantity? price? amount"],
  [2, "earnings|deductions|benefits", "rowCode? label hours? price? amount toDate?"],
  [1, "holdings|positions|assets", "holding rowCode? quantity price amount share?"],
  [1, "tax breakdown|taxes|vat summary", "label? lineRate taxBase lineTax lineGross?"],
  [2, "participants|contacts|staff", "position? member job department? birth? remark?"],
  [2, "expenses|revenues|liabilities|costs", "label thisYear lastYear share?"],
  [1, "fees|adjustments|allowances|coverages", "label amount"],
];

/** These are never trained on. */
const HELD_OUT: typeof SORTS = [
  [1, "stays|reservations", "member firstDay lastDay rowCode? amount"],
  [1, "stock|inventory", "lot sku? description madeIn? weight quantity"],
  [1, "timesheet entries|work log", "day member label? hours price? amount"],
  [1, "remittances|settlements", "rowCode day holding taxBase lineTax? lineGross"],
];

const ON_A_ROLL = [
  "quantity? description price? amount",
  "quantity description amount",
  "sku? description quantity price amount",
  "sku? description quantity? price? amount",
  "description sku? amount",
];

/** A third of the tables on pages are of no known meaning, so that only their own words can match them. */
export function drawSort(dice: Dice, { isRoll = false, heldOut = false } = {}): Sort {
  if (isRoll) return { names: ["items", "line items", "purchases"], columns: mentionsIn(dice.pick(ON_A_ROLL)) };
  if (dice.chance(0.3)) {
    const [title, ...columns] = madeUpFacts(dice, dice.whole(3, 8));
    const first = dice.chance(0.6) ? [{ fact: dice.pick([FACTS.label, FACTS.rowCode]), isOptional: false }] : [];
    return { names: [title.fact.names[0].replaceAll("_", " ")], columns: [...first, ...columns] };
  }
  const [, names, columns] = dice.pick(
    (heldOut ? HELD_OUT : SORTS).flatMap((sort) => Array<typeof sort>(sort[0]).fill(sort)),
  );
  return { names: names.split("|"), columns: mentionsIn(columns) };
}
