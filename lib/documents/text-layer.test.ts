import { describe, expect, it } from "vitest";
import { rawPdf, readPdf, show, stream, textOfPdf } from "@/test/raw-pdf";

const textOf = (content: string, parts = {}) => textOfPdf(rawPdf(content, parts));
const oneByOne = (text: string, pitch: number, x = 100) =>
  [...text].map((letter, index) => show(letter, x + pitch * index, 700)).join("");

describe("words", () => {
  it.each([
    ["letter-spaced", show("QX-40417 of 3 June", 60, 700, "3 Tc"), "QX-40417 of 3 June"],
    ["letter-spaced and kerned", "BT/F 10 Tf 2.4 Tc 60 700 Td[(W)80(A)70(VERL)90(Y)-400(MILLS)]TJ ET", "WAVERLY MILLS"],
    ["struck twice, letter by letter", oneByOne("AB-1100", 7) + oneByOne("AB-1100", 7, 100.4), "AB-1100"],
    [
      "one letter to a box",
      oneByOne("4071 93", 16) + [0, 1, 2, 3, 4, 5, 6].map((cell) => `${95 + 16 * cell} 696 16 16 re S `).join(""),
      "4071 93",
    ],
    [
      "digits in the columns of a table",
      oneByOne("40719", 16) +
        [0, 1, 2, 3, 4, 5].map((cell) => `${95 + 16 * cell} 600 m ${95 + 16 * cell} 740 l S `).join(""),
      "4 0 7 1 9",
    ],
    ["a code's letters as far apart as columns", oneByOne("1011xx", 45), "1 0 1 1 x x"],
    [
      "short, with no spaces in the file",
      "BT/F 10 Tf 60 700 Td[(plan)-280(A)-280(B)-280(C)-280(only)]TJ ET",
      "plan A B C only",
    ],
    ["with a footnote mark", "BT/F 10 Tf 60 700 Td(Net 1,250)Tj/F 6 Tf 4 Ts(3)Tj ET", "Net 1,250 3"],
    ["with a raised ending", "BT/F 10 Tf 60 700 Td(21)Tj/F 6 Tf 4 Ts(st)Tj/F 10 Tf 0 Ts( May)Tj ET", "21st May"],
    [
      "with accents drawn apart",
      "BT/F 10 Tf 60 700 Td[(S)-110(\\250)443(oren Andre)445(\\264)-112( Lund)]TJ ET",
      "Sören André Lund",
    ],
  ])("are whole when %s", async (_, content, text) => expect(await textOf(content)).toBe(text));

  it.each([90, 180, 270])("are the same on a page rotated by %i degrees", async (degrees) => {
    const kerned = "BT/F 10 Tf 60 700 Td(its of)Tj 22 0 Td(ficers and af)Tj 52.7 0 Td(filiates)Tj ET";
    expect(await textOf(kerned, { page: `/Rotate ${degrees}` })).toBe("its officers and affiliates");
  });

  it("run up and down a margin in their own order", async () => {
    const body = [700, 680, 660].map((y) => show("The goods were delivered in full", 100, y)).join("");
    const margins =
      show("Form 12 of 2024", 0, 0, "0 1 -1 0 40 640 Tm") + show("Keep this copy", 0, 0, "0 -1 1 0 560 720 Tm");
    const lines = (await textOf(body + margins)).split("\n");
    expect(lines.toSorted()).toEqual([
      "Form 12 of 2024",
      "Keep this copy",
      ...Array(3).fill("The goods were delivered in full"),
    ]);
  });

  it("keep their order where Latin stands in Hebrew", async () => {
    const font =
      "/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[1/afii57664/afii57665/afii57666]>>/FirstChar 1/LastChar 126/Widths[" +
      "550 ".repeat(126) +
      "]";
    const hebrew = "\\003\\002\\001\\003\\002\\001";
    const line = (latin: string, y: number) => show(`${hebrew} ${hebrew} ${latin} ${hebrew} ${hebrew}`, 60, y);
    expect(
      (await textOf(line("ada@mill.example", 700) + line("12 Mill Road", 680), { font })).replaceAll("אבגאבג", "#"),
    ).toBe("# # ada@mill.example # #\n# # 12 Mill Road # #");
  });
});

describe("a watermark", () => {
  const body =
    show("Bill to", 60, 700) + show("Alder Bakery", 260, 700) + show("Total due", 60, 680) + show("120.00", 260, 680);

  it.each([
    ["aslant", "0.8 g/F 50 Tf 0.8 0.6 -0.6 0.8 120 640 Tm"],
    ["level", "0.8 g/F 50 Tf 110 675 Td"],
  ])("that lies %s comes after the page's lines", async (_, state) => {
    expect(await textOf(body + show("VOID", 0, 0, state))).toBe("Bill to Alder Bakery\nTotal due 120.00\nVOID");
  });

  it("is not a large title", async () => {
    expect(await textOf(body + show("INVOICE", 60, 760, "0.7 g/F 32 Tf"))).toMatch(/^INVOICE\n/);
  });
});

describe("drawn lines", () => {
  const struck = async (content: string, parts = {}) => {
    const [{ lines }] = await readPdf(rawPdf(show("Total", 60, 700) + show("999.99", 200, 700) + content, parts));
    return lines.flat().flatMap(({ struck, text }) => (struck ? [text] : []));
  };

  it.each([
    ["a stroke", "198 703 m 232 703 l S", {}],
    ["a thin rectangle", "200 702.5 31 0.6 re f", {}],
    ["a stroke on a rotated page", "198 703 m 232 703 l S", { page: "/Rotate 270" }],
    ["a slanting stroke", "198 699 m 233 708 l S", {}],
    [
      "an annotation",
      "",
      {
        page: "/Annots[<</Subtype/StrikeOut/C[1 0 0]/Rect[200 697 231 709]/QuadPoints[200 709 231 709 200 697 231 697]>>]",
      },
    ],
  ])("strike a word out as %s", async (_, content, parts) => expect(await struck(content, parts)).toEqual(["999.99"]));

  it("do not when they underline it or rule the page", async () => {
    expect(await struck("200 698.5 m 231 698.5 l S 20 703 m 570 703 l S")).toEqual([]);
  });

  it("are the page's rules, joined where they touch, from forms too", async () => {
    const cells = stream("0 0 100 20 re 100 0 100 20 re S", "/Subtype/Form/BBox[-1 -1 201 21]");
    const pdf = rawPdf(`${show("Item", 60, 700)}1 0 0 1 50 500 cm/Cells Do`, {
      resources: "/XObject<</Cells 5 0 R>>",
      objects: [cells],
    });
    const [{ rules = [] }] = await readPdf(pdf);
    expect(
      rules.map(({ x0, y0, x1, y1 }) => [x0 * 595, y0 * 842, x1 * 595, y1 * 842].map(Math.round).join(" ")),
    ).toEqual(["50 322 250 322", "50 342 250 342", "50 322 50 342", "150 322 150 342", "250 322 250 342"]);
  });
});
