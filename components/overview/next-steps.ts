import { compact } from "es-toolkit";
import type { ResultOf } from "@/components/call";
import { formatCount } from "@/lib/format";
import { USUAL_EVAL_SIZE } from "@/lib/labels/split";
import type { Standing } from "@/lib/server/overview/get-standing";

export type ProjectStanding = Standing & Pick<ResultOf<"getProject">, "can" | "role" | "hasFields" | "openQuestions">;

export type Step = {
  title: string;
  reason: string;
  /** A button's words, and a path that follows /projects/[projectId]. */
  action: string;
  path: string;
  /** Whether the person who is looking is one who takes this step. */
  isMine: boolean;
  /** Who does, otherwise. */
  who: string;
};

const FEWEST_FOR_A_RUN = 2;
const WORTH_ANOTHER_RUN = 5;

const forLabellers = ({ can }: ProjectStanding) => ({ isMine: can.label, who: "a labeller" });
const forAnalysts = ({ can }: ProjectStanding) => ({ isMine: can.tune, who: "an analyst" });
const forAdmins = ({ can }: ProjectStanding) => ({ isMine: can.manage, who: "an admin" });

/** What must be there before anything else can be done. */
function firstStep(project: ProjectStanding): Step | undefined {
  if (project.labels.eval.total + project.labels.test.total === 0 && !project.isLive) {
    return {
      ...forLabellers(project),
      title: "Add documents",
      reason: `Start with about ${USUAL_EVAL_SIZE} typical ones, labelled or not.`,
      action: "Add documents",
      path: "/import",
    };
  }
  if (project.hasFields) return undefined;
  return {
    ...forAnalysts(project),
    title: "Choose the fields",
    reason: "Say what to read from these documents. DocTune proposes fields from them, and has templates.",
    action: "Propose fields",
    path: "/fields/start",
  };
}

function labellingSteps(project: ProjectStanding) {
  const { eval: tuning, test } = project.labels;
  const lacking = Math.min(tuning.open, USUAL_EVAL_SIZE - tuning.done);
  return [
    lacking > 0 && {
      ...forLabellers(project),
      title: `Label ${formatCount(lacking, "tuning document")}`,
      reason: project.lastRun?.hasOldFields
        ? "The fields have changed. What was confirmed before is kept, so only the new or changed values need a look."
        : "DocTune drafts the values and you check them against the page. It learns from each one that you confirm.",
      action: "Label them",
      path: "/review?split=eval",
    },
    test.open > 0 &&
      test.done < USUAL_EVAL_SIZE && {
        ...forLabellers(project),
        title: `Label ${formatCount(Math.min(test.open, USUAL_EVAL_SIZE - test.done), "test document")}`,
        reason: "Nothing learns from these, so they show how accurate DocTune will be on new documents.",
        action: "Label the test set",
        path: "/review?split=test",
      },
    tuning.total < FEWEST_FOR_A_RUN && {
      ...forLabellers(project),
      title: "Add more documents",
      reason: `A run needs at least ${FEWEST_FOR_A_RUN} labelled tuning documents, and does best with about ${USUAL_EVAL_SIZE}.`,
      action: "Add documents",
      path: "/import",
    },
  ];
}

/** Once each set has enough labels, the rest are worth having but hold nothing up. */
function lastLabelsStep(project: ProjectStanding): Step | undefined {
  const split = (["eval", "test"] as const).find((each) => project.labels[each].open > 0);
  if (!split || labellingSteps(project).some(Boolean)) return undefined;
  return {
    ...forLabellers(project),
    title: `Label the remaining ${formatCount(project.labels.eval.open + project.labels.test.open, "document")}`,
    reason: "There are enough labels for a run. Further labels help most with new or rare layouts.",
    action: "Label them",
    path: `/review?split=${split}`,
  };
}

function reasonForRun({ labels, lastRun }: ProjectStanding): string | undefined {
  if (!lastRun)
    return "A run looks for the config that reads your labelled documents best. The search needs no model and costs nothing.";
  if (lastRun.hasOldFields)
    return `The fields have changed since run ${lastRun.number}, and its configs keep the old ones.`;
  const added = labels.eval.done + labels.test.done - lastRun.documents;
  if (added < WORTH_ANOTHER_RUN) return undefined;
  return `${formatCount(added, "more document")} have been labelled since run ${lastRun.number}.`;
}

function runStep(project: ProjectStanding): Step | undefined {
  const { labels, lastRun, unfinishedRun } = project;
  const reason = reasonForRun(project);
  if (unfinishedRun || labels.eval.done < FEWEST_FOR_A_RUN || !reason) return undefined;
  const title = lastRun ? "Start another run" : "Start a run";
  return { ...forAnalysts(project), title, reason, action: "Set up a run", path: "/runs" };
}

function reviewStep(project: ProjectStanding): Step | undefined {
  const { toReview, withOthers } = project;
  if (toReview === 0) return undefined;
  const open = toReview - withOthers;
  return {
    ...(open > 0 ? forLabellers(project) : { isMine: false, who: "the people that they are assigned to" }),
    title: `Review ${formatCount(open || toReview, "processed document")}`,
    reason: "Each has a value in doubt, or something else for a person to decide.",
    action: "Review them",
    path: "/process/review",
  };
}

/** All that a project is waiting for, the most pressing first. */
export function nextSteps(project: ProjectStanding): Step[] {
  const first = firstStep(project);
  if (first) return [first];
  const { unfinishedRun, lastRun, failingConnections, openQuestions, isLive, role } = project;
  return compact([
    failingConnections > 0 && {
      ...forAdmins(project),
      title: `Fix ${formatCount(failingConnections, "source or destination", "sources or destinations")}`,
      reason: "Documents are not coming in, or results are not going out.",
      action: "See why",
      path: "/process/connections",
    },
    unfinishedRun && {
      isMine: role !== "labeller",
      who: "an analyst",
      title: `Run ${unfinishedRun.number} is ${unfinishedRun.status === "paused" ? "paused" : "under way"}`,
      reason: "Its page shows each change that it has tried, and what that did to accuracy and cost.",
      action: "Open the run",
      path: `/runs/${unfinishedRun.id}`,
    },
    lastRun?.isUndecided && {
      isMine: role !== "labeller",
      who: "an admin",
      title: `Decide on the result of run ${lastRun.number}`,
      reason: `Compare its best config with ${isLive ? "what you use today" : "your baseline, or with where the run began"}. An admin can then approve it.`,
      action: "See the verdict",
      path: `/compare?configs=${lastRun.configId}`,
    },
    project.hasChallenger && {
      ...forAdmins(project),
      title: "Decide on the challenger",
      reason: "A run that learned from your reviews has made a config that does better than the live one.",
      action: "See the figures",
      path: "/process",
    },
    reviewStep(project),
    openQuestions > 0 && {
      ...forLabellers(project),
      title: `Answer ${formatCount(openQuestions, "question")}`,
      reason: "A colleague or the agent needs to know what the right value is.",
      action: "Answer",
      path: "/questions",
    },
    ...labellingSteps(project),
    runStep(project),
    lastLabelsStep(project),
    isLive && {
      ...forLabellers(project),
      title: "Process new documents",
      reason: "Drop them in the app, or send them through the API. Values in doubt go to a person.",
      action: "Send documents",
      path: "/process",
    },
    project.can.manage &&
      project.members < 2 &&
      !isLive && {
        isMine: true,
        who: "an admin",
        title: "Invite your colleagues",
        reason: "Labellers check the values, analysts tune, and admins approve. You can also do it all yourself.",
        action: "Invite",
        path: "/members",
      },
  ]);
}
