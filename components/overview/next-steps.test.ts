import { expect, test } from "vitest";
import { nextSteps } from "./next-steps";

const counts = (done, open = 0) => ({ done, open, total: done + open });
const run = { id: "r", number: 1, configId: "c", documents: 25, isUndecided: true };

function mine(role, standing) {
  const can = { label: role !== "viewer", tune: role === "admin", manage: role === "admin" };
  const labels = { eval: standing.tuning ?? counts(25), test: standing.test ?? counts(0) };
  const steps = nextSteps({
    hasFields: true,
    openQuestions: 0,
    toReview: 0,
    withOthers: 0,
    members: 2,
    role,
    can,
    labels,
    ...standing,
  });
  return steps.filter(({ isMine }) => isMine).map(({ title }) => title);
}

test.each([
  [{ tuning: counts(0), hasFields: false }, ["Add documents"]],
  [{ tuning: counts(0, 30), hasFields: false }, ["Choose the fields"]],
  [{ tuning: counts(1, 29) }, ["Label 24 tuning documents"]],
  [{ tuning: counts(1) }, ["Add more documents"]],
  [{ tuning: counts(25, 100), test: counts(0, 15) }, ["Label 15 test documents", "Start a run"]],
  [{ tuning: counts(25, 7) }, ["Start a run", "Label the remaining 7 documents"]],
  [{ unfinishedRun: { id: "r", number: 1, status: "running" } }, ["Run 1 is under way"]],
  [{ members: 1 }, ["Start a run", "Invite your colleagues"]],
  [{ lastRun: { ...run, isUndecided: false, hasOldFields: true } }, ["Start another run"]],
  [
    { failingConnections: 1, hasChallenger: true },
    ["Fix 1 source or destination", "Decide on the challenger", "Start a run"],
  ],
  [{ lastRun: run }, ["Decide on the result of run 1"]],
  [
    { lastRun: { ...run, isUndecided: false }, isLive: true, tuning: counts(30) },
    ["Start another run", "Process new documents"],
  ],
])("an admin is led from documents to a live config: %j", (standing, titles) => {
  expect(mine("admin", standing)).toEqual(titles);
});

test("each role is asked only for its own work", () => {
  const standing = { lastRun: run, openQuestions: 2, tuning: counts(30) };
  expect(mine("labeller", standing)).toEqual(["Answer 2 questions"]);
  expect(mine("viewer", standing)).toEqual(["Decide on the result of run 1"]);
  expect(mine("labeller", { toReview: 5, withOthers: 3 })).toEqual(["Review 2 processed documents"]);
  expect(mine("labeller", { toReview: 5, withOthers: 5 })).toEqual([]);
  expect(mine("labeller", { hasFields: false })).toEqual([]);
});
