import { SearchX } from "lucide-react";
import { LinkButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

export default function NotFound() {
  return (
    <EmptyState icon={SearchX} title="There is nothing here" action={<LinkButton href="/">All projects</LinkButton>}>
      It may have been deleted, or you may need an invitation or another role to see it.
    </EmptyState>
  );
}
