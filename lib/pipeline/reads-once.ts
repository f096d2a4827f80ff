import type { Config } from "@/lib/config/config";
import { modelsNamed } from "@/lib/config/models-named";
import { isLearnable } from "@/lib/schema/questions";
import { targetsOf } from "@/lib/schema/targets";
import { hasOwnFields } from "@/lib/schema/tasks";

/** Whether a config needs a document's pages for `findTargets` alone, so that keeping them would gain nothing. */
export const readsOnce = (config: Config): boolean =>
  hasOwnFields(config.schema) &&
  !config.outside &&
  targetsOf(config.schema).every((target) => isLearnable(config.schema, target)) &&
  modelsNamed(config).length === 0 &&
  Object.values(config.extract.fields).every(({ pattern, refine }) => !pattern && !refine);
