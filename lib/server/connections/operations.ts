import { addConnection, changeSecret } from "./add-connection";
import { listConnections, listDeliveries } from "./list-connections";
import { removeConnection } from "./remove-connection";
import { replayDeliveries } from "./replay-deliveries";

export const connectionOperations = {
  addConnection,
  changeSecret,
  listConnections,
  listDeliveries,
  removeConnection,
  replayDeliveries,
};
