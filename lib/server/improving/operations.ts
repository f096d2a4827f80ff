import { dismissChallenger, getImprovement, setImprovement } from "./get-improvement";

export const improvementOperations = { getImprovement, setImprovement, dismissChallenger };
