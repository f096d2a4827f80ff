import { randomUUID } from "node:crypto";

export type Part = { name: string; bytes: Uint8Array; type?: string };

const partOf = ({ name, bytes, type = "application/octet-stream" }: Part) =>
  [
    `Content-Type: ${type}`,
    `Content-Disposition: attachment; filename*=UTF-8''${encodeURIComponent(name)}`,
    "Content-Transfer-Encoding: base64",
    "",
    Buffer.from(bytes).toString("base64").replace(/.{76}/g, "$&\r\n"),
  ].join("\r\n");

function multipart(kind: string, parts: string[]): string {
  const boundary = randomUUID();
  const body = parts.map((part) => `--${boundary}\r\n${part}\r\n`).join("");
  return `Content-Type: multipart/${kind}; boundary="${boundary}"\r\n\r\n${body}--${boundary}--`;
}

/** An e-mail as mail programs write them, with a logo in its text. */
export function emlOf(subject: string, attachments: Part[]): Buffer {
  const text = multipart("related", [
    'Content-Type: text/html\r\n\r\n<p>See attached.</p><img src="cid:logo">',
    "Content-Type: image/png; name=logo.png\r\nContent-ID: <logo>\r\nContent-Transfer-Encoding: base64\r\n\r\niVBORw0KGgo=",
  ]);
  const headers = [`From: billing@example.com`, `Subject: ${subject}`, `Message-ID: <${randomUUID()}@example.com>`];
  return Buffer.from(
    `${[...headers, "MIME-Version: 1.0", multipart("mixed", [text, ...attachments.map(partOf)])].join("\r\n")}\r\n`,
  );
}
