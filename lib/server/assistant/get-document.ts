import { documentInput, findDocument } from "@/lib/server/documents/find-document";
import { operation } from "@/lib/server/operation";

export const getDocument = operation({
  input: documentInput,
  needs: "view",
  run: (ids) => findDocument(ids, { id: true, name: true, pages: true }),
});
