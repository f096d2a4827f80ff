import { DuplicatesCard } from "@/components/lookups/duplicates-card";
import { LookupList } from "@/components/lookups/lookup-list";
import { PageHeader } from "@/components/ui/page-header";
import { listLookups } from "@/lib/server/lookups/list-lookups";
import { getProject } from "@/lib/server/projects/get-project";
import { currentActor, orNotFound } from "@/lib/server/web/page";

export const metadata = { title: "Look-ups" };

export default async function LookupsPage({ params }: { params: Promise<{ projectId: string }> }) {
  const [actor, { projectId }] = await Promise.all([currentActor(), params]);
  const [{ can }, { fields, lookups, duplicates }] = await orNotFound(
    Promise.all([getProject(actor, { projectId }), listLookups(actor, { projectId })]),
  );
  const shared = { projectId, fields, canEdit: can.tune };
  return (
    <>
      <PageHeader
        title="Look-ups"
        description="Each new document is matched to your own tables, and checked for being a duplicate."
        back={{ href: `/projects/${projectId}/process`, label: "Process documents" }}
      />
      <div className="grid items-start gap-4 xl:grid-cols-[3fr_2fr]">
        <LookupList {...shared} lookups={lookups} />
        <DuplicatesCard {...shared} {...duplicates} />
      </div>
    </>
  );
}
