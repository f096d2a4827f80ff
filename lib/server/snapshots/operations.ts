import { compareSnapshots } from "./compare-snapshots";
import { listSnapshots } from "./list-snapshots";

export const snapshotOperations = { compareSnapshots, listSnapshots };
