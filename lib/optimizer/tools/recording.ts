import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { comparatorSchema } from "@/lib/values/comparator";
import { benchTool, documentNamed, handleSchema, wordsSchema } from "./workbench";

/** People's time is the dearest thing that a run can spend. */
const MOST_QUESTIONS = 10;

export const writeLog = benchTool({
  name: "write_log",
  description:
    "Adds a finding to the log, which people read and which outlasts your memory of this conversation. Iterations are logged for you.",
  input: z.strictObject({ text: wordsSchema(1500) }),
  async run({ text }, { journal }) {
    if (!(await journal.read("note")).some((note) => note.text === text)) await journal.write({ kind: "note", text });
    return "Written.";
  },
});

export const askExpert = benchTool({
  name: "ask_expert",
  description:
    "Asks the domain expert what the documents cannot settle, such as labels that disagree. Ask for the rule and its exceptions, not for a yes. Do not wait: an answer reaches you if it comes during the run, and later runs otherwise.",
  input: z.strictObject({
    question: wordsSchema(1500),
    document: handleSchema.optional().describe("Shown beside the question."),
  }),
  async run({ question, document }, bench) {
    const asked = await bench.journal.questions();
    const same = asked.find(({ text }) => text === question);
    if (same) return same.answer === null ? "Asked, and not answered yet." : `The answer: ${same.answer}`;
    if (asked.length >= MOST_QUESTIONS)
      throw new DocTuneError("conflict", `A run may ask ${MOST_QUESTIONS} questions, and this one has.`);
    await bench.journal.ask({ text: question, documentId: document ? documentNamed(bench, document).id : undefined });
    return "Asked. Go on with something else meanwhile.";
  },
});

export const proposeScoring = benchTool({
  name: "propose_scoring",
  description:
    "Proposes, for a person to approve, another way to score a field: a comparator that fits it, or weight 0 to hand a hopeless field to human review. This run's scoring stays as it is.",
  input: z.strictObject({
    field: z.string(),
    weight: z.number().min(0).max(100).optional(),
    compare: comparatorSchema
      .optional()
      .describe(
        "exact: character for character. value: dates and numbers by meaning. tolerant: letters and digits only. fuzzy: similar enough.",
      ),
    reason: wordsSchema(1500),
  }),
  async run(change, { tuning, journal }) {
    const fields = Object.keys(tuning.best.measurement.summary.fields);
    if (!fields.includes(change.field))
      throw new DocTuneError("not-found", `No scored field is called ${change.field}. They are: ${fields.join(", ")}.`);
    if (change.weight === undefined && !change.compare)
      throw new DocTuneError("invalid", "Give a weight, a comparator or both.");
    if ((await journal.read("proposal")).some(({ field }) => field === change.field))
      return "This run has already made a proposal for that field.";
    await journal.write({ kind: "proposal", ...change });
    return "Proposed. It changes nothing in this run.";
  },
});

export const finish = benchTool({
  name: "finish",
  description: "Ends the run with the best config, when no hypothesis that is worth an iteration is left.",
  input: z.strictObject({
    summary: wordsSchema(3000).describe(
      "For the person who reads the result: what helped, what did not, and what is still wrong and why.",
    ),
  }),
  async run({ summary }, { journal }) {
    if ((await journal.read("finish")).length === 0) await journal.write({ kind: "finish", text: summary });
    return "The run is over.";
  },
});
