import { execFile } from "node:child_process";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { LRUCache } from "lru-cache";
import { DocTuneError } from "@/lib/errors";
import { checkDocumentSize } from "./limits";

/** As file-type names them. `cfb` is the container of the older .doc and .xls. */
export const OFFICE_TYPES = ["docx", "docm", "xlsx", "xlsm", "odt", "ods", "rtf", "cfb"];

const MOST_SECONDS = 120;

/** A file from outside must not run a macro, nor pull in a picture or a text from this machine or its network. */
const SETTINGS = [
  ["Common/Security/Scripting", "DisableMacrosExecution", true],
  ["Common/Security/Scripting", "DisableActiveContent", true],
  ["Common/Security/Scripting", "BlockUntrustedRefererLinks", true],
  // 1 means "never".
  ["Calc/Content/Update", "Link", 1],
].map(
  ([group, name, value]) =>
    `<item oor:path="/org.openoffice.Office.${group}"><prop oor:name="${name}"><value>${value}</value></prop></item>`,
);

function refuse(cause: NodeJS.ErrnoException & { killed?: boolean }): never {
  if (cause.code === "ENOENT" && cause.syscall?.startsWith("spawn")) {
    const advice = "Install LibreOffice where DocTune runs, or save this file as a PDF.";
    throw new DocTuneError("unreadable", `Word, Excel and OpenDocument files are read through LibreOffice. ${advice}`);
  }
  if (cause.killed)
    throw new DocTuneError("too-large", `LibreOffice took more than ${MOST_SECONDS} seconds over this file.`);
  throw new DocTuneError("unreadable", "LibreOffice cannot open this file. It is damaged or has a password.", {
    cause,
  });
}

type OfficeFile = { hash: string; bytes: Buffer; extension: string };

/** Each conversion has a profile of its own, so that several can run at once and none leaves anything behind. */
async function convert({ bytes, extension }: OfficeFile): Promise<Buffer> {
  const folder = await mkdtemp(path.join(tmpdir(), "doctune-office-"));
  try {
    const [source, profile] = [path.join(folder, `document.${extension}`), path.join(folder, "profile")];
    await writeFile(source, bytes);
    await mkdir(path.join(profile, "user"), { recursive: true });
    await writeFile(
      path.join(profile, "user", "registrymodifications.xcu"),
      `<oor:items xmlns:oor="http://openoffice.org/2001/registry">${SETTINGS.join("")}</oor:items>`,
    );
    const pdf = await promisify(execFile)(
      process.env.DOCTUNE_LIBREOFFICE || "soffice",
      [`-env:UserInstallation=${pathToFileURL(profile)}`, "--headless", "--convert-to", "pdf", source],
      {
        cwd: folder,
        timeout: MOST_SECONDS * 1000,
        // The rest of the environment holds DocTune's secrets.
        env: { PATH: process.env.PATH, HOME: folder, TMPDIR: folder } as unknown as NodeJS.ProcessEnv,
      },
    )
      .then(() => readFile(path.join(folder, "document.pdf")))
      .catch(refuse);
    checkDocumentSize(pdf.length);
    return pdf;
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

// A conversion takes seconds, and a document is opened again for each page that is shown.
const recent = new LRUCache<string, Buffer, OfficeFile>({
  maxSize: 50 * 2 ** 20,
  sizeCalculation: (pdf) => pdf.length,
  ignoreFetchAbort: true,
  fetchMethod: (_hash, _stale, { context }) => convert(context),
});

/** A Word, Excel or OpenDocument file as LibreOffice prints it. */
export const officeToPdf = (file: OfficeFile): Promise<Buffer> => recent.forceFetch(file.hash, { context: file });
