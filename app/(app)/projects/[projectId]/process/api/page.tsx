import { ApiKeys } from "@/components/processing/api-keys";
import { LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { listApiKeys } from "@/lib/server/api/keys";
import { publicUrl } from "@/lib/server/http/address";
import { getProject } from "@/lib/server/projects/get-project";
import { currentActor, orNotFound } from "@/lib/server/web/page";

export const metadata = { title: "API" };

function examples(url: string) {
  const curl = 'curl -H "Authorization: Bearer $DOCTUNE_API_KEY"';
  return {
    "One document": `${curl} \\\n  -F file=@document.pdf ${url}/api/v1/documents`,
    "A batch, safe to send twice": `${curl} -H "Idempotency-Key: march" \\\n  -F file=@march.zip ${url}/api/v1/batches`,
    "Its results": `${curl} \\\n  "${url}/api/v1/batches/ID?wait=60"`,
    "A folder, from the command line": `doctune process inbox/ --out results/ --server ${url}`,
  };
}

export default async function ApiPage({ params }: { params: Promise<{ projectId: string }> }) {
  const [actor, { projectId }] = await Promise.all([currentActor(), params]);
  const { can } = await orNotFound(getProject(actor, { projectId }));
  return (
    <>
      <PageHeader
        title="API"
        description="Programs send documents to this project's live config, and get the same results as the browser."
        back={{ href: `/projects/${projectId}/process`, label: "Process documents" }}
        actions={
          <LinkButton href="/api/v1/openapi.json" download="openapi.json">
            OpenAPI document
          </LinkButton>
        }
      />
      <div className="grid items-start gap-4 xl:grid-cols-2">
        {can.manage ? (
          <ApiKeys projectId={projectId} keys={await listApiKeys(actor, { projectId })} />
        ) : (
          <Notice>An admin of this project can give you a key.</Notice>
        )}
        <Card title="Examples" description="With the key in the environment variable DOCTUNE_API_KEY.">
          <dl className="flex flex-col gap-1">
            {Object.entries(examples(publicUrl())).map(([title, command]) => (
              <div key={title} className="not-last:mb-3">
                <dt className="mb-1 font-medium text-[13px]">{title}</dt>
                <dd className="wrap-anywhere whitespace-pre-wrap rounded-md bg-subtle px-3 py-2 font-mono text-xs">
                  {command}
                </dd>
              </div>
            ))}
          </dl>
        </Card>
      </div>
    </>
  );
}
