import { listEndpoints, listModels } from "./list-endpoints";
import { removeEndpoint, saveEndpoint } from "./save-endpoint";
import { listModelAccess, setModelAccess } from "./set-model-access";
import { findEndpointModels, testEndpoint } from "./test-endpoint";

export const endpointOperations = {
  listEndpoints,
  listModels,
  listModelAccess,
  setModelAccess,
  saveEndpoint,
  removeEndpoint,
  testEndpoint,
  findEndpointModels,
};
