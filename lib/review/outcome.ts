export type Outcome = "queued" | "automated" | "waiting" | "reviewed" | "rejected" | "failed";

/** Where a document stands, in the one word that a batch counts it under. */
export function outcomeOf(job: {
  status: "queued" | "done" | "failed";
  review: "none" | "waiting" | "reviewed" | "rejected";
}): Outcome {
  if (job.status !== "done") return job.status;
  return job.review === "none" ? "automated" : job.review;
}
