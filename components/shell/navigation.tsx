"use client";

import { maxBy } from "es-toolkit";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { PROJECT_TABS, SITE_LINKS } from "./places";

function Links({ label, links, look }: { label: string; links: { label: string; path: string }[]; look: string }) {
  const here = usePathname();
  const current = maxBy(
    links.filter(({ path }) => here.startsWith(path)),
    ({ path }) => path.length,
  );
  return (
    <nav aria-label={label} className="flex items-center overflow-x-auto [scrollbar-width:none] xl:gap-x-1">
      {links.map((link) => (
        <Link
          key={link.path}
          href={link.path}
          prefetch={false}
          aria-current={link === current ? "page" : undefined}
          className={`flex items-center px-2.5 font-medium text-muted hover:text-ink aria-[current]:text-ink ${look}`}
        >
          {link.label}
        </Link>
      ))}
    </nav>
  );
}

export function SiteLinks({ isAdmin }: { isAdmin: boolean }) {
  const links = SITE_LINKS.filter((link) => isAdmin || !link.adminsOnly);
  return <Links label="DocTune" links={links} look="h-7 rounded-md aria-[current]:bg-subtle" />;
}

export function ProjectTabs({ projectId, can }: { projectId: string; can: Record<string, boolean> }) {
  const links = PROJECT_TABS.filter(({ needs }) => !needs || can[needs]).map(({ label, path }) => ({
    label,
    path: `/projects/${projectId}${path}`,
  }));
  return (
    <Links
      label="Project"
      links={links}
      look="h-11 -outline-offset-2 border-transparent border-b-2 aria-[current]:border-accent"
    />
  );
}
