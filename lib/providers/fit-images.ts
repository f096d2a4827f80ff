import type { Endpoint } from "./endpoint";
import { type Content, contentShown, type Image, type Message } from "./model";

/** What Anthropic and Bedrock take of one image, and Textract too. The bytes are 5 MB once they are in base64. */
const LIMITS = { bytes: 3_750_000, side: 8000, sideAmongMany: 2000, many: 20 };
const LIMITED: Endpoint["transport"][] = ["anthropic", "bedrock"];

export async function fitImage(image: Image, mostSide = LIMITS.side): Promise<Image> {
  const side = Math.max(image.width, image.height);
  if (side <= mostSide && image.bytes.length <= LIMITS.bytes) return image;
  const { default: sharp } = await import("sharp");
  const size = side > mostSide ? mostSide : Math.floor(side * 0.75);
  const { data, info } = await sharp(image.bytes)
    .resize(size, size, { fit: "inside" })
    .jpeg({ quality: 85 })
    .toBuffer({ resolveWithObject: true });
  return fitImage({ ...image, bytes: data, width: info.width, height: info.height }, mostSide);
}

/** Scales down the images that the provider would refuse. */
export async function fitImages(messages: Message[], transport: Endpoint["transport"]): Promise<Message[]> {
  if (!LIMITED.includes(transport)) return messages;
  const count = contentShown(messages).filter(({ type }) => type === "image").length;
  const mostSide = count > LIMITS.many ? LIMITS.sideAmongMany : LIMITS.side;
  const fit = async (part: Content) => (part.type === "image" ? fitImage(part, mostSide) : part);
  return Promise.all(
    messages.map(async (message) =>
      message.role === "assistant" ? message : { ...message, content: await Promise.all(message.content.map(fit)) },
    ),
  );
}
