import type { ResultOf } from "@/components/call";
import { Notice } from "@/components/ui/notice";

export type Trials = ResultOf<"testEndpoint">;

export function TestResults({ trials }: { trials: Trials }) {
  return (
    <div role="status" className="flex flex-col gap-1.5">
      {trials.map(({ name, works, message }) => (
        <Notice key={name} tone={works ? "good" : "wrong"} className="wrap-anywhere">
          <span className="font-medium">{name}</span>: {message}
        </Notice>
      ))}
    </div>
  );
}
