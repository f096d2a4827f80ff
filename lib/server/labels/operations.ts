import { draftWithModel } from "./draft-with-model";
import { getHistory } from "./get-history";
import { getQueue } from "./get-queue";
import { getReview } from "./get-review";
import { saveLabel } from "./save-label";
import { suggestRows } from "./suggest-rows";

export const labelOperations = { draftWithModel, getHistory, getQueue, getReview, saveLabel, suggestRows };
