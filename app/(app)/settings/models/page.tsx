import { Endpoints } from "@/components/endpoints/endpoints";
import { listEndpoints } from "@/lib/server/endpoints/list-endpoints";
import { currentActor, orNotFound } from "@/lib/server/web/page";

export const metadata = { title: "Models" };

export default async function ModelsPage() {
  return <Endpoints endpoints={await orNotFound(listEndpoints(await currentActor(), {}))} />;
}
