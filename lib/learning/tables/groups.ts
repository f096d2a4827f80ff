import { maxBy, uniq } from "es-toolkit";
import { middleX } from "@/lib/documents/geometry";
import type { Sense } from "@/lib/learning/features/sense";
import { type Answer, answerIn, NO_ANSWER, type SettledRow } from "./answers";
import type { Column } from "./columns";
import type { Grid, GridLine } from "./grid-types";
import { tokensOf } from "./headed-tables";
import type { Matcher } from "./heading-match";
import type { Placement } from "./placement";
import { lastAmountOn, SUMMARY, summaryOf } from "./summaries";

/** Rows that follow one title. */
type Group = { title: GridLine | undefined; rows: SettledRow[] };

/** How far above a row its title may stand, with headings between them. */
const TITLE_REACH = 4;
const LONGEST_TITLE = 8;
/** The least match of a caption, and of a heading, which must do more than stand in for the name. */
const [NAMES_IT, HEADS_IT] = [0.45, 0.7];
/** The stems of words that say that a column tells which part of its table a row is in. */
const GROUPING = /^(?:catego|sectio|group|class|panel|belong|headin|header|subsec|subcat)/;

function couldBeTitle({ grid, tableOf }: Placement, line: GridLine): boolean {
  const { tokens, phrases } = line;
  if (phrases.length > 1 || tokens.length > LONGEST_TITLE || tableOf.get(line)?.head.includes(line)) return false;
  return (
    tokens.some(({ term }) => term.isWord) && !lastAmountOn(grid, line) && summaryOf(grid, line) !== SUMMARY.totals
  );
}

/** Rows by the titles over them: short lines that no cell has taken, and that are set as the first of them is. */
export function groupsOf(placement: Placement, rows: SettledRow[]): Group[] {
  const { grid } = placement;
  const cells = rows.flatMap(({ answers }) => answers.flatMap(({ cell }) => cell?.runs ?? []));
  const taken = new Set(cells.map(([{ phrase }]) => phrase.line.index));
  const groups: Group[] = [];
  for (const [at, row] of rows.entries()) {
    const first = groups.find(({ title }) => title)?.title?.phrases[0];
    const isAlike = ({ phrases: [own] }: GridLine) =>
      first
        ? Math.min(Math.abs(own.x0 - first.x0), Math.abs(middleX(own) - middleX(first))) < grid.slack
        : own.x0 < row.line.phrases[0].x1 || Math.abs(middleX(own) - 0.5) < 0.1;
    const title = grid.lines
      .slice(Math.max(row.line.index - TITLE_REACH, (rows[at - 1]?.line.index ?? -1) + 1), row.line.index)
      .findLast((line) => !taken.has(line.index) && couldBeTitle(placement, line) && isAlike(line));
    if (title || at === 0) groups.push({ title, rows: [] });
    groups[groups.length - 1].rows.push(row);
  }
  return groups;
}

const speaksOfGroups = ({ name, description }: Sense) => [...name, ...description].some((stem) => GROUPING.test(stem));

/** The column of the schema that the groups' titles fill, or -1: a text that no heading names. */
export function groupColumn({ guide, matchers, best }: Placement, groups: Group[]): number {
  const titles = groups.filter(({ title }) => title).length;
  const texts = guide.columns.filter(({ kind }) => kind === "text").length;
  return guide.columns.findIndex(({ kind, sense }, at) => {
    if (kind !== "text" || texts < 2 || titles === 0) return false;
    if (best?.columns.some(({ heading }) => matchers[at](heading).score > HEADS_IT)) return false;
    // Schemas name the group first, and the first column of a table may only have an unusual heading.
    const isUnplaced = (best?.chances[at].at(-1) ?? 0) > 0.25;
    const isExample = groups.some(
      ({ title }) => title && matchers[at](title.tokens).score === 1 && sense.quoted.length > 0,
    );
    return speaksOfGroups(sense) || isExample || (at === 0 && titles > 1 && isUnplaced);
  });
}

/** The rows under a title that is the list's own name, if some groups of the table have it and others have other titles. */
export function rowsNamed({ matchTitle }: Placement, groups: Group[]): SettledRow[] {
  const scores = groups.map(({ title }) => (title ? matchTitle(title.tokens) : undefined));
  const best = Math.max(0, ...scores.map((match) => (match?.named === 1 ? match.score : 0)));
  const isNamed = best > HEADS_IT && scores.every(Boolean);
  return groups.flatMap(({ rows }, at) => (!isNamed || scores[at]?.score === best ? rows : []));
}

export const titleAnswer = (grid: Grid, column: Column, { title }: Group): Answer =>
  answerIn(grid, column, title?.tokens, "It is the title over this part of the table.");

/** A figure on some lines that the words before it name, as a group's total or average is. */
function captionedAnswer(grid: Grid, column: Column, match: Matcher, lines: GridLine[]): Answer {
  const figures = lines.flatMap((line) =>
    uniq((column.kind === "date" ? line.dates : line.numbers).map(({ first }) => first)).map((first) => {
      const before = grid.doc.tokens[first - 1]?.phrase;
      const words = before?.line.index === line.index ? tokensOf(grid, before) : [];
      const { score } = match(words.filter(({ index, term }) => index < first && term.isWord));
      return { score, tokens: line.tokens.filter(({ index }) => index >= first) };
    }),
  );
  const best = maxBy(figures, ({ score }) => score);
  return best && best.score > NAMES_IT ? answerIn(grid, column, best.tokens) : NO_ANSWER;
}

/** Each group as a row of an outer table: its title, the figures that sum it up, and its own rows as a list. */
export function groupRows({ grid, matchers }: Placement, columns: Column[], groups: Group[]): SettledRow[] {
  const startOf = ({ title, rows }: Group) => title ?? rows[0].line;
  const named = columns.findIndex(({ kind }) => kind === "text");
  return groups.map((group, at) => {
    const end = Math.min(
      groups[at + 1] ? startOf(groups[at + 1]).index : Infinity,
      group.rows[group.rows.length - 1].line.index + TITLE_REACH,
    );
    const others = grid.lines
      .slice(startOf(group).index, end)
      .filter((line) => !group.rows.some((row) => row.line === line));
    const answers = columns.map((column, place) => {
      if (place === named) return titleAnswer(grid, column, group);
      const isFigure = column.kind === "number" || column.kind === "date";
      return isFigure ? captionedAnswer(grid, column, matchers[place], others) : NO_ANSWER;
    });
    return { line: startOf(group), confidence: group.rows[0].confidence, answers, lists: [group.rows] };
  });
}
