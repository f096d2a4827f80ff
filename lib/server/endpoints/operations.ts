import { listEndpoints, listModels } from "./list-endpoints";
import { removeEndpoint, saveEndpoint } from "./save-endpoint";
import { findEndpointModels, testEndpoint } from "./test-endpoint";

export const endpointOperations = {
  listEndpoints,
  listModels,
  saveEndpoint,
  removeEndpoint,
  testEndpoint,
  findEndpointModels,
};
