import type { Role } from "@/components/accounts/roles";

export type Place = {
  label: string;
  path: string;
  /** Pages that belong to it, although their paths do not begin with its own. */
  also?: string[];
};

/** The top bar. */
export const SITE_LINKS: (Place & { adminsOnly?: boolean })[] = [
  { label: "Projects", path: "/" },
  { label: "People", path: "/people", adminsOnly: true },
  { label: "Models", path: "/settings/models", adminsOnly: true },
  { label: "Audit log", path: "/audit", adminsOnly: true },
];

const LABELLING: Role[] = ["labeller", "analyst", "admin"];
const TUNING: Role[] = ["analyst", "admin"];
const FOLLOWING_RESULTS: Role[] = ["viewer", "analyst", "admin"];

/**
 * A project's tabs, by job and in the order of the work. Each path follows /projects/[projectId]. `roles` says whose work a
 * tab is, which is everyone's unless it is given. It is no permission: each operation checks its own.
 */
const PROJECT_TABS: { job?: string; tabs: (Place & { roles?: Role[] })[] }[] = [
  { tabs: [{ label: "Overview", path: "" }] },
  {
    job: "Prepare",
    tabs: [
      { label: "Documents", path: "/documents", also: ["/import", "/health", "/exchange", "/snapshots"] },
      { label: "Fields", path: "/fields", roles: TUNING },
      { label: "Label", path: "/review", roles: LABELLING },
      { label: "Questions", path: "/questions", roles: LABELLING },
    ],
  },
  {
    job: "Tune",
    tabs: [
      { label: "Runs", path: "/runs", roles: FOLLOWING_RESULTS },
      { label: "Configs", path: "/configs", roles: TUNING },
      { label: "Skills", path: "/skills", roles: TUNING },
    ],
  },
  {
    job: "Put to work",
    tabs: [
      { label: "Compare", path: "/compare", roles: FOLLOWING_RESULTS },
      { label: "Process", path: "/process" },
    ],
  },
  { tabs: [{ label: "Members", path: "/members" }] },
];

export const tabsFor = (role: Role) =>
  PROJECT_TABS.map(({ job, tabs }) => ({
    job,
    tabs: tabs.filter(({ roles }) => roles?.includes(role) ?? true),
  })).filter(({ tabs }) => tabs.length > 0);

/** The place that a path belongs to. The one at the root holds nothing but itself, unless it is the site's. */
export const placeAt = (places: Place[], here: string): Place | undefined =>
  places.findLast(({ path, also = [] }) =>
    path ? [path, ...also].some((each) => here.startsWith(each)) : here === "",
  );
