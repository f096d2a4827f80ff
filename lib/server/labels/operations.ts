import { draftWithModel } from "./draft-with-model";
import { getHistory } from "./get-history";
import { getQueue } from "./get-queue";
import { getReview } from "./get-review";
import { releaseLease, takeLease } from "./lease";
import { saveLabel } from "./save-label";
import { suggestRows } from "./suggest-rows";

export const labelOperations = {
  draftWithModel,
  getHistory,
  getQueue,
  getReview,
  releaseLease,
  saveLabel,
  suggestRows,
  takeLease,
};
