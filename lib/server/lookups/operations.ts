import { chooseMatch, searchLookup } from "./choose-match";
import { listLookups, setDuplicates } from "./list-lookups";
import { addLookup, previewLookupTable, removeLookup, replaceLookupTable } from "./save-lookup";

export const lookupOperations = {
  listLookups,
  previewLookupTable,
  addLookup,
  replaceLookupTable,
  removeLookup,
  searchLookup,
  chooseMatch,
  setDuplicates,
};
