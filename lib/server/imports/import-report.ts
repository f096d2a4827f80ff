import { DocTuneError } from "@/lib/errors";
import { storableText } from "@/lib/labels/label";

/** A file on this machine, and the path that it came under. */
export type IncomingFile = { name: string; path: string };

export type FileResult = { name: string; outcome: "imported" | "skipped" | "refused"; message: string | null };

/** Collects what became of each file. A later word on a file replaces an earlier one. */
export class ImportReport {
  readonly files = new Map<string, FileResult>();
  readonly notes: string[] = [];

  constructor(private readonly onFile?: (result: FileResult) => unknown) {}

  async tell(name: string, outcome: FileResult["outcome"], message: string | null = null): Promise<void> {
    const result = { name, outcome, message: message && storableText(message) };
    this.files.set(name, result);
    await this.onFile?.(result);
  }

  /** The result of some work on a file; or, where the file is at fault, nothing, and the file is refused. */
  async attempt<Result>(name: string, work: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof DocTuneError) || error.code === "unavailable") throw error;
      await this.tell(name, "refused", error.message);
      return undefined;
    }
  }
}
