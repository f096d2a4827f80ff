import { askAboutDocument } from "./ask-about-document";
import { clearConversation, getConversation, stopQuery } from "./conversation";
import { discardReading } from "./discard-reading";
import { startQuery } from "./start-query";
import { findInDocument, getRegions } from "./study-document";

export const assistantOperations = {
  askAboutDocument,
  clearConversation,
  discardReading,
  findInDocument,
  getConversation,
  getRegions,
  startQuery,
  stopQuery,
};
