import { ReviewQueue } from "@/components/processing/review-queue";
import { getNextReview } from "@/lib/server/processing/review-queue";
import { getProject } from "@/lib/server/projects/get-project";
import { currentActor, orNotFound } from "@/lib/server/web/page";

export const metadata = { title: "Review" };

type Props = { params: Promise<{ projectId: string }>; searchParams: Promise<{ batch?: string; job?: string }> };

export default async function ReviewQueuePage({ params, searchParams }: Props) {
  const [actor, { projectId }, { batch: batchId, job }] = await Promise.all([currentActor(), params, searchParams]);
  const [project, next] = await orNotFound(
    Promise.all([getProject(actor, { projectId }), getNextReview(actor, { projectId, batchId })]),
  );
  return (
    <ReviewQueue
      project={project}
      userId={actor.userId}
      batchId={batchId}
      askedFor={job}
      first={{ ...next, jobId: job ?? next.jobId }}
    />
  );
}
