import { describe, expect, it } from "vitest";
import { rawPdf, readPdf, show, stream, textOfPdf } from "@/test/raw-pdf";

const picture = (hex: string, width = 1) =>
  stream(
    `${hex}>`,
    `/Subtype/Image/Width ${width}/Height 1/ColorSpace/DeviceGray/BitsPerComponent 8/Filter/ASCIIHexDecode`,
  );
const form = (entries: string) => stream(show("999.99", 200, 700), `/Subtype/Form/BBox[0 0 595 842]${entries}`);
const parts = {
  catalog: "/OCProperties<</OCGs[5 0 R 6 0 R]/D<</OFF[5 0 R]>>>>",
  resources: `/Properties<</Off 5 0 R/On 6 0 R>>
    /ExtGState<</Clear<</ca 0>>/Half<</ca 0.4>>/Multiply<</BM/Multiply>>>>
    /XObject<</White 7 0 R/Black 8 0 R/Scan 9 0 R/OffForm 10 0 R/Form 11 0 R>>`,
  objects: [
    "<</Type/OCG/Name(a)>>",
    "<</Type/OCG/Name(b)>>",
    picture("ff"),
    picture("00"),
    picture("00ff".repeat(150), 300),
    form("/OC 5 0 R"),
    form(""),
  ],
};
const pageWith = (content: string) => rawPdf(show("Total due 120.00", 60, 700) + content, parts);
const amount = (state = "") => show("999.99", 200, 700, state);
const box = (state: string) => `q ${state} 195 695 60 16 re f Q\n`;
const placed = (name: string, place = "60 0 0 16 195 695") => `q ${place} cm/${name} Do Q\n`;

describe("text that cannot be seen is left out", () => {
  it.each([
    ["under a white box", amount() + box("1 g")],
    ["under a black box", amount() + box("0 g")],
    ["under a broad stroke", `${amount()}14 w 195 703 m 255 703 l S`],
    ["under a picture", amount() + placed("White")],
    ["white on white", amount("1 g")],
    ["nearly white on white", amount("0.99 g")],
    ["blue on blue", box("0 0 1 rg") + amount("0 0 1 rg")],
    ["black on a black picture", placed("Black") + amount()],
    ["unpainted", amount("3 Tr")],
    ["unpainted on a logo", placed("Scan") + amount("3 Tr")],
    ["transparent", amount("/Clear gs")],
    ["in a transparent form", "/Clear gs/Form Do"],
    ["clipped", `0 0 100 100 re W n ${amount()}`],
    ["in a clipped form", "0 0 100 100 re W n/Form Do"],
    ["off the page", show("999.99", 600, 700)],
    ["in a layer that is off", `/OC/Off BDC ${amount()} EMC`],
    ["in a form whose layer is off", "/OffForm Do"],
    ["tiny", amount("/F 1 Tf")],
    ["white across other text", show("999.99", 62, 700, "1 g")],
  ])("%s", async (_, content) => expect(await textOfPdf(pageWith(content))).toBe("Total due 120.00"));

  it("from the middle of a line, and from under its correction", async () => {
    const redacted = `${show("Paid by Ada Quill in May", 60, 700)}95 696 42 13 re f`;
    expect(await textOfPdf(rawPdf(redacted))).toBe("Paid by in May");
    const corrected = amount() + box("0 g") + show("450.25", 200, 700, "1 g");
    expect(await textOfPdf(pageWith(corrected))).toBe("Total due 120.00 450.25");
  });
});

describe("text that can be seen stays", () => {
  it.each([
    ["white on a dark band", box("0.1 g") + amount("1 g")],
    ["white on a dark picture", placed("Black") + amount("1 g")],
    ["pale grey", amount("0.88 g")],
    ["outlined", amount("1 Tr")],
    ["under a highlighter", amount() + box("/Multiply gs 1 1 0 rg")],
    ["under a tint", amount() + box("/Half gs 1 0 0 rg")],
    ["inside a frame drawn later", `${amount()}190 690 70 26 re 192 692 66 22 re f*`],
    ["under a box in a layer that is off", `${amount()}/OC/Off BDC ${box("1 g")} EMC`],
    ["in a layer that is on", `/OC/On BDC ${amount()} EMC`],
    ["in a form", "/Form Do"],
    ["painted out and typed again", amount() + box("1 g") + amount()],
    ["with an unpainted copy", amount("3 Tr") + amount()],
  ])("%s", async (_, content) => expect(await textOfPdf(pageWith(content))).toBe("Total due 120.00 999.99"));
});

describe("a scan's own text layer", () => {
  const scan = placed("Scan", "595 0 0 842 0 0");
  const layer = (state: string) => show("Paid by", 60, 700, state) + amount(state);

  it.each([
    ["over", scan + layer("3 Tr")],
    ["under", layer("") + scan],
  ])("stays when it lies %s the picture", async (_, content) => {
    const [{ scanned, lines }] = await readPdf(rawPdf(content, parts));
    expect([scanned, lines.flat().length]).toEqual([true, 3]);
  });

  it("loses what was blacked out afterwards", async () => {
    expect(await textOfPdf(rawPdf(scan + layer("3 Tr") + box("0 g"), parts))).toBe("Paid by");
  });
});
