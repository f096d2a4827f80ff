import { Cable, Code, Rocket, Table2 } from "lucide-react";
import { ApprovalHistory, ApprovalLine, RollBack } from "@/components/approvals/live-config";
import { RemeasurementNotice } from "@/components/approvals/remeasurement";
import { ChallengerOffer } from "@/components/improving/challenger-offer";
import { ImprovementCards } from "@/components/improving/improvement-cards";
import { ImprovementSettings } from "@/components/improving/improvement-settings";
import { AutomationCard } from "@/components/processing/automation-card";
import { BatchDrop } from "@/components/processing/batch-drop";
import { BatchList } from "@/components/processing/batch-list";
import { DriftCard, DriftWarning } from "@/components/processing/drift-card";
import { LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { hasQuestions } from "@/lib/schema/questions";
import { getRemeasurement } from "@/lib/server/approvals/get-remeasurement";
import { listApprovals } from "@/lib/server/approvals/list-approvals";
import { getImprovement } from "@/lib/server/improving/get-improvement";
import { getAutomation, listBatches } from "@/lib/server/processing/get-processing";
import { getProject } from "@/lib/server/projects/get-project";
import { currentActor, orNotFound } from "@/lib/server/web/page";

export const metadata = { title: "Process" };

export default async function ProcessPage({ params }: { params: Promise<{ projectId: string }> }) {
  const [actor, { projectId }] = await Promise.all([currentActor(), params]);
  const where = { projectId };
  const [{ can, schema }, approvals, automation, batches, remeasurement, improvement] = await orNotFound(
    Promise.all([
      getProject(actor, where),
      listApprovals(actor, where),
      getAutomation(actor, where),
      listBatches(actor, where),
      getRemeasurement(actor, where),
      getImprovement(actor, where),
    ]),
  );
  const home = `/projects/${projectId}`;
  return (
    <>
      <PageHeader
        title="Process documents"
        description={
          approvals[0] && (
            <>
              Live: <ApprovalLine projectId={projectId} approval={approvals[0]} />
            </>
          )
        }
        actions={
          <>
            {approvals.length > 0 && <ApprovalHistory projectId={projectId} approvals={approvals} />}
            {automation && can.manage && <RollBack projectId={projectId} approvals={approvals} />}
            {can.manage && (
              <LinkButton href={`${home}/process/connections`}>
                <Cable aria-hidden />
                Sources and destinations
              </LinkButton>
            )}
            {automation && can.tune && (
              <LinkButton href={`${home}/process/lookups`}>
                <Table2 aria-hidden />
                Look-ups
              </LinkButton>
            )}
            <LinkButton href={`${home}/process/api`}>
              <Code aria-hidden />
              API
            </LinkButton>
          </>
        }
      />
      <div className="flex flex-col gap-4">
        {automation && improvement ? (
          <>
            {remeasurement && (
              <RemeasurementNotice projectId={projectId} remeasurement={remeasurement} canMeasure={can.tune} />
            )}
            <ChallengerOffer projectId={projectId} challenge={improvement.challenge} canDecide={can.manage} />
            {!improvement.challenge?.offer && (
              <DriftWarning drift={automation.drift} runsByItself={improvement.settings.runsAfter !== null} />
            )}
            {can.label && <BatchDrop projectId={projectId} needsQuestions={hasQuestions(schema)} />}
          </>
        ) : (
          <Card>
            <EmptyState
              icon={Rocket}
              title="No config is live"
              action={
                can.tune && (
                  <LinkButton href={`${home}/configs`} variant="primary">
                    Choose a config
                  </LinkButton>
                )
              }
            >
              Nothing goes live until an admin of this project approves it. After that, documents can be processed here,
              through the API and from the command line.
            </EmptyState>
          </Card>
        )}
        {batches.total > 0 && <BatchList projectId={projectId} first={batches} canReview={can.label} />}
        {improvement && <ImprovementCards projectId={projectId} {...improvement} />}
        {automation && improvement && (
          <div className="grid gap-4 xl:grid-cols-[3fr_2fr]">
            <AutomationCard
              key={JSON.stringify(automation.rule)}
              projectId={projectId}
              canSet={can.manage}
              {...automation}
            />
            <DriftCard
              {...automation}
              settings={can.manage && <ImprovementSettings projectId={projectId} settings={improvement.settings} />}
            />
          </div>
        )}
      </div>
    </>
  );
}
