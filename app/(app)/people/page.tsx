import { People } from "@/components/accounts/people";
import { listPeople } from "@/lib/server/accounts/people";
import { currentActor, orNotFound } from "@/lib/server/web/page";

export const metadata = { title: "People" };

export default async function PeoplePage() {
  const actor = await currentActor();
  return <People people={await orNotFound(listPeople(actor, {}))} selfId={actor.userId} />;
}
