import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { json } from "node:stream/consumers";
import { describe, expect, it, onTestFinished } from "vitest";
import { memoryBudget } from "@/lib/providers/budget";
import { createModels } from "@/lib/providers/create-models";
import { endpointSchema } from "@/lib/providers/endpoint";
import { compute, folder, setUp, TRUTH } from "@/test/scripted-order";

describe("an outside pipeline", () => {
  it("gets the input and the settings' values, and gives values and a cost", async () => {
    const bodies: unknown[] = [];
    const answers = [
      { output: TRUTH, cost: 0.02, confidence: { "/total": 0.4 } },
      { output: TRUTH },
      { result: 1 },
      { output: TRUTH, cost: 0 },
    ];
    const server = createServer(async (request, response) =>
      response.end(JSON.stringify(answers[bodies.push(await json(request)) - 1])),
    );
    await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
    onTestFinished(() => void server.close());
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const budget = memoryBudget();
    const endpoints = [{ ...endpointSchema.parse({ name: "ours", transport: "pipeline", url }), key: "" }];
    const { run } = await setUp([], { models: createModels({ endpoints, budget }) });
    const outside = { pipeline: "ours", settings: { depth: { value: 3, min: 1, max: 9 } } };

    expect(await run({ outside })).toMatchObject({
      values: TRUTH,
      cost: 0.02,
      pages: 2,
      details: { "/total": { confidence: 0.4, page: 2 } },
    });
    expect((await run({ outside: { ...outside, send: "text" } })).cost).toBeNull();
    expect((await run({ outside })).failure).toContain("must answer JSON");
    const question = { hash: "q1", path: path.join(folder, "q1.question") };
    writeFileSync(question.path, "\uFEFFQuestion: Wer  zahlt <b>€ & 税</b>?\r\n");
    expect(await run({ outside }, question)).toMatchObject({ values: TRUTH, pages: 1 });
    expect(bodies[3]).toMatchObject({ input: { text: "Wer  zahlt <b>€ & 税</b>?" } });
    expect((await compute.render({ file: question, page: 1, width: 300 })).width).toBe(300);
    expect(bodies[0]).toMatchObject({ input: { mediaType: "application/pdf" }, settings: { depth: 3 } });
    expect(bodies[1]).toMatchObject({ input: { text: expect.stringContaining("Buyer: Nordlicht") } });
    expect(budget.charges.map(({ assumed }) => assumed)).toEqual([false, true, true, false]);
  });
});
