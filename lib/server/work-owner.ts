import { AsyncLocalStorage } from "node:async_hooks";
import { onePerProcess } from "./one-per-process";

/** Names the project or the queued job that the code in hand works for, so that the threads can serve each in turn. */
export const workOwner = onePerProcess("work owner", () => new AsyncLocalStorage<string | undefined>());
