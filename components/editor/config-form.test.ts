import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, it } from "vitest";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { ConfigForm } from "./config-form";
import { Draft } from "./setting";

const schema = fromJsonSchema({ type: "object", properties: { total: { type: "string" } } });

function offersModel(extract: object): boolean {
  const draft = { values: { extract }, problems: [], set() {} };
  const form = createElement(Draft, { value: draft }, createElement(ConfigForm, { schema }));
  return renderToStaticMarkup(form).includes(">Model</label>");
}

it.each(["model", "cascade", "verified", "agentic"])("offers the choice of a model for the method %s", (method) => {
  expect(offersModel({ method })).toBe(true);
  expect(offersModel({ method: "learned", fields: { total: { method } } })).toBe(true);
});

it("offers none where no method asks one", () => {
  expect(offersModel({ method: "learned" })).toBe(false);
});
