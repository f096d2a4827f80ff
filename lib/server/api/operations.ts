import { createApiKey, listApiKeys, revokeApiKey } from "./keys";

export const apiKeyOperations = { createApiKey, listApiKeys, revokeApiKey };
