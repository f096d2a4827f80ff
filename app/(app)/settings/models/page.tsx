import { Endpoints } from "@/components/endpoints/endpoints";
import { ProjectAccess } from "@/components/endpoints/project-access";
import { listEndpoints } from "@/lib/server/endpoints/list-endpoints";
import { listModelAccess } from "@/lib/server/endpoints/set-model-access";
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
