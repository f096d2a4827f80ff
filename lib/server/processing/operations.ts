import { getFindings, rejectDocument, releaseDocument } from "./decide-document";
import { deleteBatch } from "./delete-batch";
import { getBatch } from "./get-batch";
import { getAutomation, listBatches, setProcessing } from "./get-processing";
import { keepDocument } from "./keep-document";
import { openReview } from "./open-review";
import { retryBatch } from "./retry-batch";
import { assignDocuments, getNextReview, getReviewQueue, skipDocument } from "./review-queue";
import { reportUnsent, startBatch } from "./submit-batch";

export const processingOperations = {
  listBatches,
  startBatch,
  reportUnsent,
  getBatch,
  retryBatch,
  deleteBatch,
  getAutomation,
  setProcessing,
  getReviewQueue,
  getNextReview,
  assignDocuments,
  skipDocument,
  openReview,
  keepDocument,
  getFindings,
  rejectDocument,
  releaseDocument,
};
