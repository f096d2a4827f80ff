import { type Align, type Block, row, stack, text } from "./blocks";
import { FACTS, type Fact } from "./catalogue";
import { drawWay, inline, pairsBlock } from "./pairs";
import { type Pair, pairOf, type Sheet, state } from "./sheet";

const ADDRESS_PARTS = ["street", "city", "state", "postcode", "country"] as const;
/** How often a party that did not issue the document has each, and how often the issuer has. */
const DETAILS = {
  phone: [0.3, 0.8],
  fax: [0.03, 0.25],
  email: [0.2, 0.4],
  website: [0, 0.3],
  taxId: [0.2, 0.5],
  registration: [0, 0.25],
};

export function stateName(sheet: Sheet, party: Fact): string {
  const name = state(sheet, `${party.id}.name`, () => sheet.make.of(party.type));
  const [firstName, ...rest] = name.split(" ");
  if (party.type === "person") {
    state(sheet, `${party.id}.firstName`, () => ({ printed: firstName }));
    state(sheet, `${party.id}.lastName`, () => ({ printed: rest.filter((word) => !word.endsWith(".")).join(" ") }));
  }
  return name;
}

export const stateAddress = (sheet: Sheet, party: Fact): string =>
  state(sheet, `${party.id}.address`, () => {
    const made = sheet.make.address();
    for (const part of ADDRESS_PARTS)
      if (made[part]) state(sheet, `${party.id}.${part}`, () => ({ printed: made[part] }));
    return { printed: made.address };
  });

export const onOneLine = (address: string, joint = ", "): string => address.replace(/,?\n/g, joint);

/** Some of a party's numbers. Those that show what they are may go without a caption. */
function detailsOf(sheet: Sheet, party: Fact, isIssuer: boolean): Pair[] {
  const { layout } = sheet;
  return Object.entries(DETAILS)
    .filter(([, shares]) => layout.chance(shares[Number(isIssuer)]))
    .map(([id]) => {
      const pair = pairOf(sheet, FACTS[id], undefined, `${party.id}.${id}`);
      return ["phone", "email", "website"].includes(id) && layout.chance(0.45) ? { ...pair, caption: "" } : pair;
    });
}

/** The issuer's name, address and numbers, with no heading. What a page's head leaves out goes in its `foot`. */
export function letterhead(sheet: Sheet, party: Fact, width: number, align: Align): { head: Block; foot: string[] } {
  const { layout, style, kind } = sheet;
  const { font } = style;
  const large = { ...font, size: font.size * layout.pick(kind.roll ? [1, 1, 1.2, 1.6, 2] : [1, 1.2, 1.5, 2]) };
  const name = stateName(sheet, party);
  const whole = layout.chance(0.92) ? stateAddress(sheet, party) : "";
  const address = layout.chance(0.25) ? onOneLine(whole, layout.pick([", ", " - ", " "])) : whole;
  const details = detailsOf(sheet, party, true).map((pair) => inline(sheet, pair));
  const contact = details.join(layout.pick(["\n", "\n", "\n", " ", " | "]));
  const inHead = kind.roll ? 2 : layout.pick([0, 1, 2, 2, 2]);
  const logo = layout.chance(0.2) ? name.split(/[ ,]/)[0] : "";
  const aside = layout.chance(0.2)
    ? layout.pick([sheet.make.of("phrase").printed, `(${sheet.make.of("code").printed})`])
    : "";
  const shown = layout.pick(["{}", "{}", "{}", "{}", "{}.", "{},", "* {} *"]).replace("{}", name);
  // A shop's sign often has its last word or two on a line of their own, in other type.
  const [, sign = shown, trade = ""] = (kind.roll && layout.chance(0.15) && /^(\S+(?: \S+)?) (.+)$/.exec(shown)) || [];
  const blocks = [
    text(logo === name ? "" : logo, { ...font, size: font.size * 2.2 }),
    text(sign, logo ? font : large, width * layout.pick([1, 1, 1, 0.6]), align),
    text(trade, layout.pick([font, large]), width, align),
    ...[aside, ...[address, contact].slice(0, inHead)].map((lines) => text(lines, font, width, align)),
  ];
  const foot = [inHead === 0 ? `${name}\n${address}` : "", inHead < 2 ? contact : ""].filter(Boolean);
  // A logo is often a picture, and then only the foot names the issuer.
  const isNameless = inHead === 0 && layout.chance(0.5);
  return { head: stack(isNameless ? [] : blocks, font.size * layout.pick([0, 0, 0.4]), align), foot };
}

/** A party as an addressed block, or as the entries of a form. Only the addressee can go without a heading. */
export function partyBlock(sheet: Sheet, party: Fact, width: number, isAddressee: boolean): Block {
  const { layout, style } = sheet;
  const { font, colon } = style;
  const heading = style.captionOf(party);
  const way = layout.pick(["over", "over", "over", "beside", "form", "named", isAddressee ? "bare" : "over"]);
  const name = stateName(sheet, party);
  const address = layout.chance(way === "named" ? 0.4 : 0.92) ? stateAddress(sheet, party) : "";
  const details = detailsOf(sheet, party, false);

  if (way === "form" || way === "named") {
    const names =
      party.type === "person" && way === "form" && layout.chance(0.4) ? ["firstName", "lastName"] : ["name"];
    const isInParts = way === "form" && layout.chance(0.4);
    // Nowhere does such a form print the whole address or the whole name.
    if (isInParts) sheet.stated.set(`${party.id}.address`, { printed: onOneLine(address) });
    const entries = [...names, ...(isInParts ? ADDRESS_PARTS : ["address"])].flatMap((part) => {
      const printed = sheet.stated.get(`${party.id}.${part}`)?.printed;
      const own = style.captionOf(FACTS[part]);
      const caption = way === "form" ? own : part === "name" && layout.chance(0.6) ? heading : `${heading} ${own}`;
      return printed ? { caption, printed: layout.chance(0.5) ? onOneLine(printed) : printed } : [];
    });
    const block = pairsBlock(sheet, [...entries, ...details], width, drawWay(sheet));
    return way === "form" ? stack([text(heading, font), block], font.size * 0.4) : block;
  }
  const attention =
    party.type !== "person" && layout.chance(0.15)
      ? `${style.captionOf(FACTS.contact)}: ${sheet.make.of("person").printed}`
      : "";
  const lines = [name, sheet.kind.facts.some(({ fact }) => fact.id === "contact") ? "" : attention, address];
  const content = [...lines, ...details.map((pair) => inline(sheet, pair))].join("\n");
  const caption = text(way === "bare" ? "" : heading + colon, font, width);
  return way === "beside"
    ? row(
        [caption, text(content, font, Math.max(width / 2, width - caption.width - font.size))],
        font.size * layout.between(0.5, 2),
      )
    : stack([caption, text(content, font, width)], font.size * layout.pick([0, 0.3, 0.9]));
}
