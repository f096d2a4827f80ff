import { VIEWED_DOCUMENT } from "@/lib/server/audit-trail";
import { operation } from "@/lib/server/operation";
import { documentInput, findDocument } from "@/lib/server/store/documents";

export const getDocument = operation({
  input: documentInput,
  needs: "view",
  audit: VIEWED_DOCUMENT,
  run: (ids) => findDocument(ids, { id: true, name: true, pages: true }),
});
