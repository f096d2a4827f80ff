import { saveLabel } from "./save-label";

export const labelOperations = { saveLabel };
