"use client";

import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { useState } from "react";
import type { Role } from "@/components/accounts/roles";
import { Button } from "@/components/ui/button";
import { type Place, placeAt, SITE_LINKS, tabsFor } from "./places";

type LinksProps = { places: Place[]; current?: Place; root?: string; look: string; onClick?(): void };

function Links({ places, current, root = "", look, onClick }: LinksProps) {
  return places.map((place) => (
    <Link
      key={place.path}
      href={root + place.path}
      prefetch={false}
      onClick={onClick}
      aria-current={place === current ? "page" : undefined}
      className={`flex items-center whitespace-nowrap px-2 font-medium text-muted hover:text-ink aria-[current]:text-ink xl:px-2.5 ${look}`}
    >
      {place.label}
    </Link>
  ));
}

export function SiteLinks({ isAdmin }: { isAdmin: boolean }) {
  const places = SITE_LINKS.filter((link) => isAdmin || !link.adminsOnly);
  return (
    <nav aria-label="DocTune" className="flex items-center overflow-x-auto [scrollbar-width:none] xl:gap-x-1">
      <Links places={places} current={placeAt(places, usePathname())} look="h-7 rounded-md aria-[current]:bg-subtle" />
    </nav>
  );
}

/** One row of tabs under the names of their jobs. In a narrow window they fold into a menu. */
export function ProjectTabs({ projectId, role }: { projectId: string; role: Role }) {
  const [isOpen, setOpen] = useState(false);
  const root = `/projects/${projectId}`;
  const groups = tabsFor(role);
  const current = placeAt(
    groups.flatMap(({ tabs }) => tabs),
    usePathname().slice(root.length),
  );
  return (
    <nav aria-label="Project" className="max-lg:ml-auto max-lg:self-center">
      <Button aria-expanded={isOpen} className="lg:hidden" onClick={() => setOpen(!isOpen)}>
        {current?.label ?? "Menu"} <ChevronDown aria-hidden />
      </Button>
      <ul
        className={clsx(
          "flex inset-x-0 top-full z-20 max-lg:absolute max-lg:flex-col max-lg:gap-2 max-lg:rounded-b-lg max-lg:border max-lg:bg-surface max-lg:p-2 max-lg:shadow-overlay lg:items-end lg:gap-x-3 xl:gap-x-6",
          !isOpen && "max-lg:hidden",
        )}
      >
        {groups.map(({ job, tabs }) => (
          <li key={tabs[0].path}>
            {job && <p className="px-2 text-[10px] text-muted uppercase leading-3 tracking-wider xl:px-2.5">{job}</p>}
            <div className="flex flex-wrap lg:flex-nowrap">
              <Links
                places={tabs}
                current={current}
                root={root}
                onClick={() => setOpen(false)}
                look="h-10 -outline-offset-2 border-transparent border-b-2 aria-[current]:border-accent lg:h-8"
              />
            </div>
          </li>
        ))}
      </ul>
    </nav>
  );
}
