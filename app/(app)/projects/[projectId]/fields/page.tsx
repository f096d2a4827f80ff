import type { Metadata } from "next";
import { SchemaEditor } from "@/components/schema/schema-editor";
import { getProject } from "@/lib/server/projects/get-project";
import { listSchemaChanges } from "@/lib/server/projects/list-schema-changes";
import { currentActor, orNotFound } from "@/lib/server/web/page";

export const metadata: Metadata = { title: "Fields" };

export default async function FieldsPage({ params }: { params: Promise<{ projectId: string }> }) {
  const [{ projectId }, actor] = await Promise.all([params, currentActor()]);
  const [{ schema, can }, history] = await orNotFound(
    Promise.all([getProject(actor, { projectId }), listSchemaChanges(actor, { projectId })]),
  );
  return <SchemaEditor projectId={projectId} schema={schema} history={history} canEdit={can.tune} />;
}
