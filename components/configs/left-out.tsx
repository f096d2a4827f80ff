import { Notice } from "@/components/ui/notice";

/** What did not survive the way into or out of another format. */
export function LeftOut({ title, items }: { title: string; items: string[] }) {
  if (items.length === 0) return null;
  return (
    <Notice tone="doubt">
      <details open={items.length <= 8}>
        <summary className="font-medium">
          {title} ({items.length})
        </summary>
        <ul className="wrap-anywhere mt-1 list-disc space-y-0.5 pl-5">
          {items.map((item) => (
            <li key={item}>{item}</li>
          ))}
        </ul>
      </details>
    </Notice>
  );
}
