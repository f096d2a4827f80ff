import { z } from "zod";

/** Each setting is optional, so that a field's own settings can be laid over the config's and those over the defaults. */
export const learnerSettingsSchema = z.strictObject({});
export type LearnerSettings = z.infer<typeof learnerSettingsSchema>;
