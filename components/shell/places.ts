import type { Permission } from "@/lib/server/permissions";

type Place = { label: string; path: string };

/** The top bar. */
export const SITE_LINKS: (Place & { adminsOnly?: boolean })[] = [
  { label: "Projects", path: "/" },
  { label: "People", path: "/people", adminsOnly: true },
  { label: "Models", path: "/settings/models", adminsOnly: true },
];

/** A project's tabs, in the order of the work. Each path follows /projects/[projectId]. */
export const PROJECT_TABS: (Place & { needs?: Exclude<Permission, "view"> })[] = [
  { label: "Documents", path: "" },
  { label: "Fields", path: "/fields" },
  { label: "Label", path: "/review", needs: "label" },
  { label: "Questions", path: "/questions" },
  { label: "Runs", path: "/runs" },
  { label: "Skills", path: "/skills" },
  { label: "Configs", path: "/configs" },
  { label: "Compare", path: "/compare" },
  { label: "Process", path: "/process" },
  { label: "Members", path: "/members" },
];
