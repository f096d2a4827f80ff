import { evaluateConfig } from "./evaluate-config";
import { getEvaluation } from "./get-evaluation";
import { listValues } from "./list-values";

export const evaluationOperations = { getEvaluation, listValues, evaluateConfig };
