import { deleteDocuments } from "./delete-documents";

export const documentOperations = { deleteDocuments };
