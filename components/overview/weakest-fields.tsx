import { sortBy } from "es-toolkit";
import { ShareBar } from "@/components/charts/share-bar";
import { Card } from "@/components/ui/card";
import type { Figure } from "@/lib/server/store/figure";

const SHOWN = 5;

/** Nothing where there is only one field, or no error. */
export function WeakestFields({ fields }: Pick<Figure, "fields">) {
  const weakest = sortBy(fields, [([, accuracy]) => accuracy]).filter(([, accuracy]) => accuracy < 1);
  if (fields.length < 2 || weakest.length === 0) return null;
  return (
    <Card flush title="Least accurate fields">
      <dl className="divide-y text-[13px]">
        {weakest.slice(0, SHOWN).map(([path, accuracy]) => (
          <div key={path} className="grid grid-cols-[1fr_auto] gap-3 px-4 py-2 md:grid-cols-2">
            <dt className="wrap-anywhere">{path}</dt>
            <dd>
              <ShareBar share={accuracy} />
            </dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
