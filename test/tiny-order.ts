import { PDFDocument, StandardFonts } from "@cantoo/pdf-lib";

const text = { type: "string" };
const number = { type: "number" };

export const ORDER_SCHEMA = {
  type: "object",
  properties: {
    order_number: text,
    customer: text,
    date: { ...text, format: "date" },
    paid: { type: "boolean" },
    items: { type: "array", items: { type: "object", properties: { product: text, quantity: number, price: number } } },
  },
};

const CUSTOMERS = ["Alder Bakery", "Birch Garage", "Cedar Clinic", "Damson Press", "Elm Studio", "Fir Dairy"];
const PRODUCTS = ["Bolts", "Hinges", "Washers", "Brackets", "Rivets", "Clamps", "Springs"];

/** A one-page order whose words and their places a test can rely on. The same index gives the same bytes. */
export async function tinyOrder(index: number, pages = 1) {
  const day = 10 + (index % 18);
  const label = {
    order_number: `00${4170 + index}`,
    customer: CUSTOMERS[index % CUSTOMERS.length],
    date: `2024-05-${day}`,
    paid: true,
    items: [0, 1, 2, 3].map((row) => ({
      product: PRODUCTS[(index + row) % PRODUCTS.length],
      quantity: 31 + row + index,
      price: 100.25 + 10 * row + index,
    })),
  };
  const pdf = await PDFDocument.create({ updateMetadata: false });
  const font = await pdf.embedFont(StandardFonts.Helvetica);
  const page = pdf.addPage([600, 700]);
  const lines = [
    ["Purchase order"],
    ["Order number", label.order_number],
    ["Customer", label.customer],
    ["Date", `${day} May 2024`],
    ["Paid"],
    [],
    ["Product", "Quantity", "Price"],
    ...label.items.map(({ product, quantity, price }) => [product, String(quantity), `$${price}`]),
  ];
  for (const [row, cells] of lines.entries()) {
    for (const [column, cell] of cells.entries())
      page.drawText(cell, { x: 60 + 170 * column, y: 640 - 28 * row, size: 13, font });
  }
  page.drawRectangle({ x: 230, y: 526, width: 12, height: 12 });
  for (let more = 2; more <= pages; more++)
    pdf.addPage([600, 700]).drawText(`Terms, sheet ${more}`, { x: 60, y: 640, font });
  return { bytes: Buffer.from(await pdf.save()), label };
}
