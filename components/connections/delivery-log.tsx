import { call, type ResultOf } from "@/components/call";
import { Button } from "@/components/ui/button";
import { Loaded } from "@/components/ui/loaded";
import { Table, Td, Th } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { useAction } from "@/components/use-action";
import { useCall } from "@/components/use-call";

function Status({ isDelivered, problem, dueAt }: ResultOf<"listDeliveries">[number]) {
  if (!problem) return isDelivered ? "Delivered" : "On its way";
  return (
    <>
      <span className="text-wrong">{problem}</span>{" "}
      {dueAt ? (
        <>
          Next try: <Time value={dueAt} />
        </>
      ) : (
        "Given up."
      )}
    </>
  );
}

export function DeliveryLog(ids: { projectId: string; connectionId: string }) {
  const log = useCall("listDeliveries", ids, { refreshInterval: 2000 });
  const { act } = useAction();
  const replay = (deliveryId?: string) =>
    act(() => call("replayDeliveries", { ...ids, deliveryId }).then(() => log.mutate()));
  return (
    <Loaded from={log}>
      {(deliveries) =>
        deliveries.length === 0 ? (
          <p className="text-muted">Nothing has been sent yet. It is sent the results from now on.</p>
        ) : (
          <Table aria-label="Deliveries">
            <thead>
              <tr>
                <Th>When</Th>
                <Th>Document</Th>
                <Th>Event</Th>
                <Th numeric>Attempts</Th>
                <Th>Status</Th>
                <Th numeric aria-label="Actions">
                  {deliveries.some(({ problem }) => problem) && (
                    <Button size="sm" onClick={() => replay()}>
                      Retry all that failed
                    </Button>
                  )}
                </Th>
              </tr>
            </thead>
            <tbody>
              {deliveries.map((delivery) => (
                <tr key={delivery.id}>
                  <Td>
                    <Time value={delivery.createdAt} />
                  </Td>
                  <Td className="max-w-64 truncate">{delivery.document}</Td>
                  <Td className="capitalize">{delivery.outcome}</Td>
                  <Td numeric>{delivery.attempts}</Td>
                  <Td>
                    <Status {...delivery} />
                  </Td>
                  <Td numeric>
                    <Button size="sm" onClick={() => replay(delivery.id)}>
                      Send again
                    </Button>
                  </Td>
                </tr>
              ))}
            </tbody>
          </Table>
        )
      }
    </Loaded>
  );
}
