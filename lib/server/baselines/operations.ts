import { exportAccelerator, importAccelerator } from "./accelerator";
import { getBaseline } from "./get-baseline";
import { previewPredictions, uploadPredictions } from "./upload-predictions";

export const baselineOperations = {
  getBaseline,
  previewPredictions,
  uploadPredictions,
  importAccelerator,
  exportAccelerator,
};
