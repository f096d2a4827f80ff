import type { RateLimiterMemory, RateLimiterRes } from "rate-limiter-flexible";
import { DocTuneError } from "@/lib/errors";

export class RateLimited extends DocTuneError {
  constructor(
    message: string,
    readonly seconds: number,
  ) {
    super("too-many", message);
  }
}

/** Counts one request under `key`, and refuses it with `message` if that is one too many. */
export const countRequest = (limiter: RateLimiterMemory, key: string, message: string): Promise<RateLimiterRes> =>
  limiter.consume(key).catch(({ msBeforeNext }: RateLimiterRes) => {
    throw new RateLimited(message, Math.ceil(msBeforeNext / 1000));
  });
