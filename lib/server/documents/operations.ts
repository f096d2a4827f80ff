import { deleteDocuments } from "./delete-documents";
import { findValue } from "./find-value";
import { getEvidence } from "./get-evidence";
import { getPageTurns } from "./get-page-turns";
import { getWords } from "./get-words";
import { listDocuments } from "./list-documents";
import { moveDocuments } from "./move-documents";
import { renameDocument } from "./rename-document";
import { setSegment } from "./set-segment";
import { splitAgain } from "./split-again";

export const documentOperations = {
  deleteDocuments,
  findValue,
  getEvidence,
  getPageTurns,
  getWords,
  listDocuments,
  moveDocuments,
  renameDocument,
  setSegment,
  splitAgain,
};
