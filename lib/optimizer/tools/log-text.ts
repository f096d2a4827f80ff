import { formatMoney, formatPercent } from "@/lib/format";
import { editLines, firstOf, section } from "./wording";
import type { Workbench } from "./workbench";

/**
 * What people have told this run: notes typed into it, and answers to its questions.
 * An agent is given those that it has not seen, so each is numbered and quoted: none can pass for a part of another.
 */
export async function peopleSaid({ journal }: Workbench): Promise<string[]> {
  const [messages, questions] = await Promise.all([journal.read("message"), journal.questions()]);
  return [
    ...messages.map(({ from, text }, index) => `Note ${index + 1}, from ${from}: “${text}”`),
    ...questions.flatMap(({ text, answer }, index) =>
      answer === null ? [] : `Your question ${index + 1} to the expert: ${text}\nThe answer: “${answer}”`,
    ),
  ];
}

/** The whole log: every iteration with its edit and outcome, the agent's notes, and what people said. */
export async function logText(bench: Workbench): Promise<string> {
  const { tuning, journal } = bench;
  const iterations: string[] = [];
  for (const iteration of tuning.iterations) {
    const { number, title, hypothesis, parent, config, kept, verdict } = iteration;
    const { summary, costPerPage } = await tuning.measurementOf(iteration);
    iterations.push(
      `\n${number}. ${title}: ${formatPercent(summary.accuracy)}, ${formatMoney(costPerPage)} a page, ${kept ? "kept" : "discarded"}. ${verdict}`,
      ...(parent === null
        ? []
        : [`Why: ${hypothesis}`, ...firstOf(editLines(tuning.iterations[parent].config, config), 12)]),
    );
  }
  const tried = (await journal.read("opening")).at(-1)?.tried ?? [];
  const open = (await journal.questions()).filter(({ answer }) => answer === null);
  return [
    "# The log",
    ...section(
      "Tried by the search before iteration 0",
      tried.map(({ title, kept }) => `- ${title}: ${kept ? "kept" : "no gain"}`),
    ),
    ...section("Iterations", iterations),
    ...section(
      "Your notes",
      (await journal.read("note")).map(({ text }) => `- ${text}`),
    ),
    ...section(
      "Scoring changes that you proposed",
      (await journal.read("proposal")).map(({ field, reason }) => `- ${field}: ${reason}`),
    ),
    ...section(
      "Questions not answered yet",
      open.map(({ text }) => `- ${text}`),
    ),
    ...section("From people", await peopleSaid(bench)),
  ].join("\n");
}
