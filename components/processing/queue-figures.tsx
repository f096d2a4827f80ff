import { useCall } from "@/components/use-call";
import { formatCount, formatDuration, formatWhole } from "@/lib/format";

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

function formatWait(milliseconds: number): string {
  if (milliseconds >= 2 * DAY) return formatCount(Math.floor(milliseconds / DAY), "day");
  if (milliseconds >= 60 * MINUTE) return formatDuration(milliseconds);
  return milliseconds < MINUTE ? "Under a minute" : `${Math.floor(milliseconds / MINUTE)} min`;
}

/** How the review queue stands. A project that has never had one shows nothing. */
export function QueueFigures({ projectId }: { projectId: string }) {
  const { data } = useCall("getReviewQueue", { projectId }, { refreshInterval: 10_000 });
  if (!data) return null;
  const { age, setAside, reviewers, reviewed, inReviewer, fromArrival } = data;
  const method = `The median of ${formatCount(reviewed, "review")} in the last 30 days`;
  const assigned = reviewers.flatMap(({ name, assigned }) => (assigned > 0 ? `${name} ${formatWhole(assigned)}` : []));
  const figures = [
    { label: "The oldest has waited", value: age !== null && formatWait(age) },
    { label: "Time in the reviewer", value: inReviewer !== null && formatDuration(inReviewer), method },
    { label: "From arrival to reviewed", value: fromArrival !== null && formatWait(fromArrival), method },
    { label: "Set aside", value: setAside > 0 && formatWhole(setAside) },
    { label: "Assigned", value: assigned.join(", ") },
  ].filter(({ value }) => value);
  return (
    figures.length > 0 && (
      <dl aria-label="Review queue" className="flex flex-wrap gap-x-8 gap-y-2 border-b px-4 py-3">
        {figures.map(({ label, value, method }) => (
          <div key={label} title={method}>
            <dt className="text-muted text-xs">{label}</dt>
            <dd className="font-medium">{value}</dd>
          </div>
        ))}
      </dl>
    )
  );
}
