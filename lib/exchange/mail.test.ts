import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { burn } from "@kenjiuno/msgreader/lib/Burner";
import { afterAll, expect, test } from "vitest";
import { emlOf } from "@/test/mail";
import { readMail } from "./mail";

const folder = await mkdtemp(path.join(tmpdir(), "doctune-mail-"));
afterAll(() => rm(folder, { recursive: true }));

async function attachedTo(name: string, bytes: Uint8Array) {
  await writeFile(path.join(folder, name), bytes);
  const files = await readMail({ name, path: path.join(folder, name) });
  return Object.fromEntries(files.map((file) => [file.name, Buffer.from(file.bytes).toString()]));
}

const file = (name: string, text: string) => ({ name, bytes: Buffer.from(text) });

test("an EML gives its attachments and those that it forwards, without its logo or signature", async () => {
  const forwarded = { name: "Fwd", type: "message/rfc822", bytes: emlOf("First", [file("Reçu.pdf", "inner")]) };
  const mail = emlOf("Second", [
    file("Reçu.pdf", "outer"),
    forwarded,
    file("../../up.pdf", "up"),
    file("smime.p7s", "-"),
  ]);
  expect(await attachedTo("a.eml", mail)).toEqual({ "Reçu.pdf": "outer", "2/Reçu.pdf": "inner", "up.pdf": "up" });
});

test("an Outlook MSG gives its attachments", async () => {
  const stream = (name: string, bytes: Buffer) => ({
    name,
    type: 2,
    binaryProvider: () => new Uint8Array(bytes),
    length: bytes.length,
  });
  const msg = burn([
    { name: "Root Entry", type: 5, children: [1], length: 0 },
    { name: "__attach_version1.0_#00000000", type: 1, children: [2, 3], length: 0 },
    stream("__substg1.0_3707001F", Buffer.from("Reçu.pdf", "utf16le")),
    stream("__substg1.0_37010102", Buffer.from("content")),
  ]);
  expect(await attachedTo("a.MSG", msg)).toEqual({ "Reçu.pdf": "content" });
});

test("an e-mail that holds no document is refused with its cause", async () => {
  await expect(attachedTo("a.eml", emlOf("Thanks", []))).rejects.toThrow("no attachment");
  await expect(attachedTo("a.msg", Buffer.from("not a compound file"))).rejects.toThrow("damaged");
  let mail = emlOf("Deep", [file("a.pdf", "a")]);
  for (let depth = 0; depth < 6; depth++) mail = emlOf("Deeper", [{ name: "inner.eml", bytes: mail }]);
  await expect(attachedTo("a.eml", mail)).rejects.toThrow("forwarded more than 5 times");
});
