import { evaluateConfig } from "./evaluate-config";
import { getEvaluation } from "./get-evaluation";
import { getEvidence } from "./get-evidence";
import { listValues } from "./list-values";

export const evaluationOperations = { getEvaluation, listValues, getEvidence, evaluateConfig };
