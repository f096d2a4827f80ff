import pLimit from "p-limit";
import { messageOf } from "@/lib/errors";
import { checkSize } from "@/lib/exchange/import-limits";

/** `sent` runs from 0 to 1. */
export type Upload = { name: string; file: File; sent: number; failure?: string };

const AT_ONCE = 4;

// Only XMLHttpRequest reports the progress of an upload in every browser.
function send(url: string, file: File, onProgress: (sent: number) => void): Promise<void> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("PUT", url);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress(Math.min(0.99, loaded / total));
    request.onloadend = () =>
      request.status === 200
        ? resolve()
        : reject(new Error(request.response?.error?.message ?? "The upload was cut off. Drop this file again."));
    request.send(file);
  });
}

/** Puts each file to `route`, updating its upload as it goes, and returns those that did not arrive. */
export async function uploadEach(route: string, uploads: Upload[], onChange: () => void) {
  await pLimit(AT_ONCE).map(uploads, async (upload) => {
    const url = `${route}?${new URLSearchParams({ name: upload.name })}`;
    try {
      checkSize(upload.name, upload.file.size);
      await send(url, upload.file, (sent) => {
        upload.sent = sent;
        onChange();
      });
    } catch (error) {
      upload.failure = messageOf(error);
    }
    upload.sent = 1;
    onChange();
  });
  return uploads.flatMap(({ name, failure }) => (failure ? [{ name, message: failure }] : []));
}
