import type { Schema } from "@/lib/schema/schema";
import { type StageName, TASKS } from "@/lib/schema/tasks";
import { classifyStage } from "./classify";
import { runExtract } from "./extract";
import { fitExtract } from "./fit-extract";
import { splitStage } from "./split";
import type { Stage } from "./stage";

/** In the order in which they run. */
const STAGES: Record<StageName, Stage> = {
  split: splitStage,
  classify: classifyStage,
  extract: { fit: fitExtract, run: runExtract },
};

export const stagesOf = ({ task }: Schema): Stage[] =>
  Object.entries(STAGES).flatMap(([name, stage]) => (TASKS[task].stages.includes(name as StageName) ? stage : []));
