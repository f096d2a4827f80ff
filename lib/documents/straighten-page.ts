import { areaOf, heightOf, middleX, middleY, projectBox, type Size, toFractions, widthOf } from "./geometry";
import { chain, type Homography, inverse, project, scaling, shifting } from "./homography";
import type { OpenPage } from "./open-page";
import type { Box, Straightening, Word } from "./page";
import type { Raster } from "./raster";

/** A picture of some size whose every pixel comes from where `toSource` puts it. It is white beyond the source. */
function warped(source: Raster, toSource: Homography, { width, height }: Size): Raster {
  const data = new Uint8Array(width * height * 3).fill(255);
  const [a, b, c, d, e, f, g, h, i] = chain(shifting(0.5, 0.5), toSource, shifting(-0.5, -0.5));
  const [pixels, stride] = [source.data, source.width * 3];
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const depth = g * column + h * row + i;
      const x = (a * column + b * row + c) / depth;
      const y = (d * column + e * row + f) / depth;
      if (!(x >= 0 && y >= 0 && x < source.width - 1 && y < source.height - 1)) continue;
      const across = x - (x | 0);
      const down = y - (y | 0);
      for (let channel = 0; channel < 3; channel++) {
        const at = (y | 0) * stride + (x | 0) * 3 + channel;
        const upper = pixels[at] + (pixels[at + 3] - pixels[at]) * across;
        const lower = pixels[at + stride] + (pixels[at + stride + 3] - pixels[at + stride]) * across;
        data[(row * width + column) * 3 + channel] = upper + (lower - upper) * down + 0.5;
      }
    }
  }
  return { data, width, height };
}

/** From the pixels of a picture of a region to fractions of the whole. */
const placing = (picture: Size, region: Box): Homography =>
  chain(scaling(widthOf(region) / picture.width, heightOf(region) / picture.height), shifting(region.x0, region.y0));

/** A page that draws itself straightened, if it has a straightening. */
export function straightened(page: OpenPage, straightening: Straightening | undefined): OpenPage {
  if (!straightening) return page;
  const { width, height, toDrawn } = straightening;
  return {
    ...page,
    width,
    height,
    async draw(scale, region) {
      const size = {
        width: Math.max(1, Math.round(widthOf(region) * width * scale)),
        height: Math.max(1, Math.round(heightOf(region) * height * scale)),
      };
      const needed = toFractions(projectBox(toDrawn, region), { width: 1, height: 1 });
      if (areaOf(needed) === 0) return { ...size, data: new Uint8Array(size.width * size.height * 3).fill(255) };
      const source = await page.draw(scale, needed);
      return warped(source, chain(placing(size, region), toDrawn, inverse(placing(source, needed))), size);
    },
  };
}

/** From points on the straightened page to points on the page as it is drawn. */
export const toDrawnPoints = (drawn: Size, { width, height, toDrawn }: Straightening): Homography =>
  chain(scaling(1 / width, 1 / height), toDrawn, scaling(drawn.width, drawn.height));

/** Moves words by their middles. Each keeps its size, so that the inverse map brings it back just as it was. */
export const moveWords = (words: Word[], map: Homography): Word[] =>
  words.map((word) => {
    const { x, y } = project(map, { x: middleX(word), y: middleY(word) });
    const [halfX, halfY] = [widthOf(word) / 2, heightOf(word) / 2];
    return { ...word, x0: x - halfX, y0: y - halfY, x1: x + halfX, y1: y + halfY };
  });
