import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { layoutJobs } from "@/lib/documents/layout-jobs";
import { renderPage } from "@/lib/documents/render-page";
import { memoryBudget } from "@/lib/providers/budget";
import { type Scripted, startModelServer } from "@/test/model-server";
import { writeTextPdf } from "@/test/text-pdf";
import { askDocument, type Query } from "./ask-document";
import { passingMemory } from "./memory";
import type { Step } from "./steps";

const folder = mkdtempSync(path.join(tmpdir(), "doctune-assistant-"));
afterAll(() => rmSync(folder, { recursive: true }));

const SMALL_PRINT =
  "Goods remain ours until they are paid for in full, and late payment bears interest at nine percent";
const file = await writeTextPdf(folder, [
  ["Invoice 4417", "", "Total $1,200.00"],
  [SMALL_PRINT],
  ["Item\tPrice", "Lamp\t200.00", "Desk\t1,000.00"],
]);
const subject = () => ({
  file,
  pages: 3,
  compute: { ...layoutJobs(folder), render: renderPage },
  memory: passingMemory(),
  skillsFolder: "skills/document",
});

const call = (name: string, input: object = {}): Scripted => ({ toolCalls: [{ name, arguments: input }] });
const evidence = (region: string, finding: string): Scripted => ({ json: { evidence: [{ region, finding }] } });

async function ask(script: Scripted[], options: Partial<Query>, budget = memoryBudget()) {
  const server = await startModelServer(script);
  onTestFinished(server.close);
  const steps: Step[] = [];
  const onStep = (step: Step) => step.result !== undefined && steps.push(step);
  const reply = await askDocument({
    ...subject(),
    query: "What is the interest?",
    model: server.models({ budget }).get(),
    onStep,
    ...options,
  });
  return {
    reply,
    requests: server.requests,
    refusals: steps.filter(({ refused }) => refused).map(({ result }) => result),
  };
}

describe("without a model", () => {
  it("gives passages and says that they are no answer", async () => {
    const { kind, text, citations } = await askDocument({ ...subject(), query: "What is the interest?" });
    expect([kind, text]).toEqual(["passages", expect.stringContaining("not an answer")]);
    expect(citations).toMatchObject([{ page: 2, text: SMALL_PRINT }]);
  });

  it.each(["OCR accuracy?", "OCR errors on page 2", "Transcribe the terms of payment"])(
    "looks for %s",
    async (query) => {
      expect((await askDocument({ ...subject(), query })).kind).toBe("passages");
    },
  );

  it.each(["Transcribe it", "OCR the whole document", "Convert this to Markdown"])(
    "gives the text for %s",
    async (query) => {
      expect((await askDocument({ ...subject(), query })).text).toMatch(/Invoice 4417.*Desk/s);
    },
  );

  it("transcribes the page that is asked for", async () => {
    expect((await askDocument({ ...subject(), query: "Transcribe page 3" })).text).toMatch(/^\| Item \| Price \|/);
  });
});

describe("with a model", () => {
  const search = call("search", { query: "interest" });
  const gather = (pages?: number[]) => call("gather_evidence", { question: "The interest?", pages });
  const answer = call("answer", { text: "Nine", regions: ["p2r1"] });

  it("chooses a skill, and shows the planner neither images nor whole pages", async () => {
    const script = [
      { json: { skill: "inspection" } },
      call("read_pages", { pages: [2] }),
      call("gather_evidence", { question: "Rate?", pages: [2], images: true }),
      evidence("p2r1", "9%"),
      answer,
    ];
    const { reply, requests } = await ask(script, {});
    expect(reply).toMatchObject({ kind: "answer", text: "Nine", skill: "inspection", citations: [{ page: 2 }] });
    expect(reply.cost).toBeGreaterThan(0);
    expect(requests[3]).toMatchObject({ images: 1, text: expect.stringContaining(SMALL_PRINT) });
    expect(requests[4]).toMatchObject({ images: 0, text: expect.not.stringContaining("nine percent") });
  });

  it("refuses a repeated call, an invented citation, an answer in words and a hasty surrender", async () => {
    const giveUp = call("not_answerable", { reason: "No rate." });
    const script = [
      search,
      search,
      call("answer", { text: "?", regions: ["p2r9"] }),
      { text: "Nine" },
      giveUp,
      giveUp,
      call("search", { query: "rate" }),
      giveUp,
    ];
    const { reply, refusals } = await ask(script, { skill: "inspection" });
    expect(refusals).toEqual(
      [/very call before/, /no region p2r9/, /once more/, /once more/].map((pattern) => expect.stringMatching(pattern)),
    );
    expect(reply.kind).toBe("not-answerable");
  });

  it("takes no count until every page is covered", async () => {
    const script = [
      gather([2]),
      evidence("p2r1", "one"),
      answer,
      call("select_pages", { showing: "small print", pages: [1, 3] }),
      { json: { pages: [] } },
      answer,
    ];
    const { reply, refusals } = await ask(script, { skill: "enumeration" });
    expect([reply.kind, refusals]).toEqual(["answer", [expect.stringContaining("page 1, 3")]]);
    expect(badgesOf(reply)).toEqual(["Read 1 of 3 pages in full", "Ruled out 2 by thumbnail", "Cites 1 place"]);
  });

  const badgesOf = ({ badges }) => badges.map(({ text, isDoubt }) => (isDoubt ? `${text}!` : text));

  it("says how many pages a count has covered, and that an answer cites nothing", async () => {
    const narrow = call("answer", { text: "One", regions: [], pages: { first: 2, last: 2 } });
    const partial = await ask([gather([2]), evidence("p2r1", "one"), narrow], { skill: "enumeration" });
    expect(badgesOf(partial.reply)).toEqual(["Read 1 of 3 pages in full!", "No citation!"]);
    const whole = await ask([gather(), evidence("p2r1", "one"), answer], { skill: "enumeration" });
    expect(badgesOf(whole.reply)).toEqual(["Read all 3 pages", "Cites 1 place"]);
  });

  it("says when a conflict between two readings was not settled", async () => {
    const script = ({ body, images, last }) => {
      if (body.tools)
        return last.includes("<request>")
          ? call("extract_fields", { fields: [{ name: "total" }], pages: [1] })
          : call("give_fields");
      if (last.includes("read twice")) return { json: { verdicts: [] } };
      return { json: { values: [{ number: 1, value: images ? "1700" : "1200", region: null }] } };
    };
    const { reply } = await ask(script, { skill: "key-fields" });
    expect(reply.text).toBe("total: 1200 (the two readings differ: check it)");
    expect(badgesOf(reply)).toEqual(["Read 1 of 3 pages in full", "1 conflict not settled!"]);
  });

  it("compares two readings by value, and settles a conflict on one of them", async () => {
    const server = await startModelServer(({ body, images, last }) => {
      if (body.tools)
        return last.includes("<request>")
          ? call("extract_fields", { fields: [{ name: "total" }, { name: "number" }], pages: [1] })
          : call("give_fields");
      if (last.includes("read twice")) return { json: { verdicts: [{ number: 1, right: "B", value: "9999" }] } };
      const values = images ? ["1200", "4477"] : ["$1,200.00", "4417"];
      return { json: { values: values.map((value, at) => ({ number: at + 1, value, region: null })) } };
    });
    onTestFinished(server.close);
    const reply = await askDocument({
      ...subject(),
      query: "Total and number",
      skill: "key-fields",
      model: server.models().get(),
    });
    expect(reply.values).toEqual({ total: "$1,200.00", number: "4417" });
    expect(reply.citations).toHaveLength(2);
    expect(server.requests.find(({ last }) => last.includes("read twice"))?.last).not.toContain("1200");
  });

  it("keeps what it learned of the document for the next query, and nothing of the query", async () => {
    const shared = subject();
    const readings = vi.spyOn(shared.compute, "layOutPages");
    const transcribing = [
      call("reread_region", { region: "p1r1", zoom: 2 }),
      call("choose_reading", { region: "p1r1" }),
      { json: { best: 2, flawless: true } },
      call("parse_regions", { regions: [{ region: "p3r1", as: "table" }] }),
      { json: { markdown: "| Parsed |\n| --- |" } },
      call("give_transcript"),
    ];
    const first = await ask(transcribing, { ...shared, skill: "transcription", query: "Transcribe it for Zebedee" });
    expect(first.reply.text).toMatch(/^Invoice 4417.*\| Parsed \|/s);
    readings.mockClear();
    const second = await ask([gather(), evidence("p2r1", "9%"), answer], { ...shared, skill: "inspection" });
    expect(readings).not.toHaveBeenCalled();
    expect(second.requests[0].text).toContain("Already read: 1-3");
    expect(second.requests[1].text).toContain("| Parsed |");
    expect(second.requests.map(({ text }) => text).join()).not.toMatch(/Zebedee|zoom 2/);
  });

  it.each(["meaning", "images"])("searches by %s with several vectors a page, embedded once", async (by) => {
    const embed = vi.fn(async (inputs: unknown[]) => ({
      vectors: inputs.map((input) => (/interest|penalty/.test(String(input)) ? [1, 0] : [0, 1])),
      cost: 0,
      milliseconds: 0,
    }));
    const options = {
      ...subject(),
      skill: "inspection" as const,
      embedder: { name: "vectors", embed, embedImages: embed },
    };
    const script = [call("search", { query: "penalty", by }), answer];
    const { requests } = await ask(script, options);
    expect(requests[1].last).toMatch(by === "meaning" ? /^Page 2 \(1\.00\)/ : /^Page 1/);
    expect(embed.mock.calls.flatMap(([inputs]) => inputs)).toHaveLength(1 + (by === "meaning" ? 3 : 12));
    await ask(script, options);
    expect(embed).toHaveBeenCalledTimes(5);
  });

  it("stops at its limits on steps and on spend", async () => {
    const { reply, requests } = await ask([search, search, search], { skill: "inspection", steps: 2 });
    expect([reply.kind, requests.length]).toEqual(["unfinished", 2]);
    await expect(ask([search], { skill: "inspection" }, memoryBudget(0))).rejects.toThrow("spending limit");
  });
});
