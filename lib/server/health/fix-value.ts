import { isEqual } from "es-toolkit";
import { DocTuneError } from "@/lib/errors";
import { changeSchema } from "@/lib/labels/changes";
import { editLabel } from "@/lib/server/labels/edit-label";
import { operation } from "@/lib/server/operation";
import { documentInput } from "@/lib/server/store/documents";

/** Applies one of label health's fixes, or refuses it and leaves no trace. Nobody typed it, so nothing is set aside. */
export const fixValue = operation({
  input: documentInput.extend({ change: changeSchema }),
  needs: "label",
  async run({ change, ...ids }, actor) {
    await editLabel(ids, actor, ({ label, holder }) => {
      if (holder) {
        const who = holder.isYou ? "You have" : `${holder.name} has`;
        throw new DocTuneError("conflict", `${who} this document open for editing. Change the value there.`);
      }
      if (!isEqual(label[change.place] ?? null, change.before)) {
        throw new DocTuneError("conflict", "This value has changed since the check. Open the document to see.");
      }
      return [change];
    });
    return {};
  },
});
