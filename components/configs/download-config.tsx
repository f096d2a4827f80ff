import { Download } from "lucide-react";
import { LinkButton } from "@/components/ui/button";

export function DownloadConfig({
  projectId,
  configId,
  children,
}: {
  projectId: string;
  configId: string;
  children: string;
}) {
  return (
    <LinkButton download href={`/api/projects/${projectId}/configs/${configId}/download`}>
      <Download aria-hidden />
      {children}
    </LinkButton>
  );
}
