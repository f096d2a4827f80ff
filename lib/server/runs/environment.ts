import type { Environment } from "@/lib/pipeline/environment";
import { withReuse } from "@/lib/pipeline/reuse";
import { compute } from "@/lib/server/compute";

/** An environment that remembers its own work and nobody else's. */
export const newEnvironment = (): Environment => ({ compute: withReuse(compute()) });
