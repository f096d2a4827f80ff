import { join } from "node:path";
import { type Benchmark, doctune, scoreOutside } from "@/bench/benchmark";
import { FORM_LAYOUTS, writeForms } from "@/bench/forms";

/** Yes-or-no, one-of and several-of fields on scanned-looking forms of a layout that the learner has never seen. */
export const run: Benchmark = async function* (context) {
  const { unseen, ...others } = FORM_LAYOUTS;
  const [folder, test, home, out, predictions] = ["forms", "held-out", "home", "out", "predictions"].map((name) =>
    join(context.scratch, name),
  );
  await writeForms({ folder, split: "eval", layouts: Object.values(others), count: 25, seed: 1 });
  await writeForms({ folder: test, split: "test", layouts: [unseen], count: 30, seed: 2 });
  await doctune(["optimize", folder, "--out", out], home);
  await doctune(["extract", "--config", join(out, "config.yaml"), join(test, "test"), "--out", predictions], home);
  const { accuracy, cells } = await scoreOutside(context, join(test, "test"), predictions);
  yield {
    "Learned from": "25 forms of five layouts",
    Read: "30 forms of a sixth",
    Cells: cells,
    Accuracy: accuracy.toFixed(1),
  };
};
