import Link from "next/link";
import { ShareBar } from "@/components/charts/share-bar";
import { Table, Td, Th } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { formatPageCost } from "@/lib/format";
import type { ConfigListing } from "@/lib/server/configs/list-configs";
import { ConfigBadges } from "./config-badges";
import { authorOf, MEASURE_NAMES } from "./wording";

export function ConfigTable({ projectId, configs }: { projectId: string; configs: ConfigListing[] }) {
  return (
    <Table>
      <thead>
        <tr>
          <Th>Config</Th>
          <Th>Made by</Th>
          <Th className="w-48">Accuracy</Th>
          <Th>Measured on</Th>
          <Th numeric>Per 1,000 pages</Th>
          <Th>Created</Th>
        </tr>
      </thead>
      <tbody>
        {configs.map(({ figure, ...config }) => (
          <tr key={config.id} className="relative">
            <Td>
              <span className="flex flex-wrap items-center gap-x-2">
                <Link
                  prefetch={false}
                  href={`/projects/${projectId}/configs/${config.id}`}
                  className="font-medium after:absolute after:inset-0"
                >
                  {config.title}
                </Link>
                <ConfigBadges {...config} />
              </span>
              <span className="line-clamp-1 text-muted text-xs">{config.note}</span>
            </Td>
            <Td className="whitespace-nowrap">{authorOf(config)}</Td>
            <Td>{figure && <ShareBar share={figure.accuracy} interval={figure.interval} />}</Td>
            <Td className="text-muted">
              {figure ? `${MEASURE_NAMES[figure.measure]}, snapshot ${config.snapshot}` : "Not measured yet"}
            </Td>
            <Td numeric>{figure && formatPageCost(figure.costPerPage)}</Td>
            <Td className="text-muted">
              <Time value={config.createdAt} />
            </Td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
