import { Endpoints } from "@/components/model-endpoints/endpoints";
import { ProjectAccess } from "@/components/model-endpoints/project-access";
import { listEndpoints } from "@/lib/server/model-endpoints/list-endpoints";
import { listModelAccess } from "@/lib/server/model-endpoints/set-model-access";
import { currentActor, orNotFound } from "@/lib/server/web/page";

export const metadata = { title: "Models" };

export default async function ModelsPage() {
  const actor = await currentActor();
  const [endpoints, access] = await orNotFound(Promise.all([listEndpoints(actor, {}), listModelAccess(actor, {})]));
  return (
    <>
      <Endpoints endpoints={endpoints} />
      <ProjectAccess {...access} />
    </>
  );
}
