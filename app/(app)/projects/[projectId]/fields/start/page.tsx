import { ListChecks } from "lucide-react";
import type { Metadata } from "next";
import Link from "next/link";
import { FirstFields } from "@/components/proposals/first-fields";
import { LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { getProject } from "@/lib/server/projects/get-project";
import { currentActor, orNotFound } from "@/lib/server/web/page";

export const metadata: Metadata = { title: "Choose the fields" };

export default async function FirstFieldsPage({ params }: { params: Promise<{ projectId: string }> }) {
  const [{ projectId }, actor] = await Promise.all([params, currentActor()]);
  const { schema, can, hasFields } = await orNotFound(getProject(actor, { projectId }));
  const home = `/projects/${projectId}`;
  const next = (
    <>
      <LinkButton variant="primary" href={`${home}/review`}>
        Check the drafts
      </LinkButton>
      <LinkButton href={`${home}/configs/new`}>Try a config with no labels</LinkButton>
    </>
  );
  return (
    <>
      <PageHeader
        title="Choose the fields"
        description={
          <>
            You can change them later, or{" "}
            <Link href={`${home}/fields`} className="link">
              write your own
            </Link>
            .
          </>
        }
      />
      {!can.tune ? (
        <Notice>An analyst or an admin of this project can choose its fields.</Notice>
      ) : hasFields ? (
        <Card>
          <EmptyState icon={ListChecks} title="The fields are saved" action={next}>
            DocTune drafts their values for each document, and learns from every one that you confirm.
          </EmptyState>
        </Card>
      ) : (
        <FirstFields projectId={projectId} schema={schema} />
      )}
    </>
  );
}
