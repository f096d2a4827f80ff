import { maxBy, meanBy, median, range, sumBy } from "es-toolkit";
import {
  boxAround,
  heightOf,
  middleY,
  padded,
  projectBox,
  type Size,
  WHOLE_PAGE,
  widthOf,
} from "@/lib/documents/geometry";
import { chain, type Homography, inverse, project, rotating, scaling, shifting } from "@/lib/documents/homography";
import type { Box, Straightening } from "@/lib/documents/page";
import { offSquare, type Strip } from "./find-strips";

const DEGREE = Math.PI / 180;
/** Up to this tilt, rows are followed well enough on the picture as it is. */
const MOST_TILT = 4 * DEGREE;
/** The same for the angle between the first row and the last. */
const MOST_FAN = 2 * DEGREE;
/** A strip shows its heading once it is this many times as long as it is thick. */
const LONG = 3.2;
/** Fewer lines than these say nothing sure about perspective. */
const [LEAST_FOR_FAN, LEAST_FOR_COLUMNS] = [6, 12];
/** The nearest text is taken to be at least this share as far from the camera as the middle of the page. */
const NEAREST = 0.55;

/** Between two lines, whichever way each is read. */
const angleBetween = (a: number, b: number) => Math.atan(Math.tan(a - b));

/** The long strips that run the way that most of the text does, and the heading of one in their midst. */
function mainLines(strips: Strip[]): { lines: Strip[]; heading: number } {
  const long = strips.filter(({ length, thickness }) => length > LONG * thickness);
  const near = (heading: number, within: number) =>
    long.filter((strip) => Math.abs(angleBetween(strip.heading, heading)) < within);
  const heading = maxBy(long, (strip) => sumBy(near(strip.heading, 5 * DEGREE), ({ length }) => length))?.heading ?? 0;
  return { lines: near(heading, 25 * DEGREE), heading };
}

/**
 * Rows that are parallel on paper meet in one vanishing point, so their slope changes evenly down the page. This fits
 * `slope + fan × y` to lines, about the origin of a frame, giving less and less weight to those that do not fit.
 */
function fitRows(lines: Strip[], frame: Homography, heading: number) {
  const rows = lines.map((line) => {
    const [{ x, y }, slope] = [project(frame, line), Math.tan(line.heading - heading)];
    return { y: y - slope * x, slope, weight: (line.length / line.thickness) ** 2 };
  });
  let [slope, fan] = [0, 0];
  const miss = (row: (typeof rows)[number]) => Math.abs(row.slope - slope - fan * row.y);
  for (const tolerance of [8, 4, 2, 1, 0.5, 0.5]) {
    const weights = rows.map((row) => row.weight / (1 + (miss(row) / (tolerance * DEGREE)) ** 2));
    const mean = (of: (row: (typeof rows)[number]) => number) =>
      sumBy(rows, (row, index) => weights[index] * of(row)) / sumBy(weights, Number);
    const [meanY, meanSlope] = [mean((row) => row.y), mean((row) => row.slope)];
    const variance = mean((row) => (row.y - meanY) ** 2);
    fan = rows.length < LEAST_FOR_FAN ? 0 : mean((row) => (row.y - meanY) * (row.slope - meanSlope)) / variance || 0;
    slope = meanSlope - fan * meanY;
  }
  const span = Math.max(...rows.map((row) => row.y)) - Math.min(...rows.map((row) => row.y));
  const fansOut = Math.abs(fan) * span > Math.max(MOST_FAN, 5 * median(rows.map(miss)));
  return { heading: heading + Math.atan(slope), fan: fansOut ? fan : 0 };
}

function boxOf(strip: Strip, map: Homography): Box {
  const own = padded({ x0: 0, y0: 0, x1: 0, y1: 0 }, strip.length / 2, strip.thickness / 2);
  return projectBox(chain(rotating(strip.heading), shifting(strip.x, strip.y), map), own);
}

const [SHEARS, TAPERS] = [range(-35, 36).map((step) => step / 100), range(-30, 31).map((step) => step / 50)];
/** Columns are left as they are unless a map lines up this many times as many pairs of edges, and moves them this much. */
const [CLEARLY_MORE, LEAST_LEAN] = [1.5, 0.06];

/** The map that keeps level rows level and stands columns upright: the one that lines up most left and right edges. */
function uprightColumns(boxes: Box[]): Homography | undefined {
  if (boxes.length < LEAST_FOR_COLUMNS) return undefined;
  const [around, band] = [boxAround(boxes), median(boxes.map(heightOf)) / 3];
  const ys = Float64Array.from(boxes, (box) => middleY(box) / band);
  const edges = [Float64Array.from(boxes, (box) => box.x0 / band), Float64Array.from(boxes, (box) => box.x1 / band)];
  const bands = new Int32Array(Math.ceil((2 * widthOf(around) + heightOf(around)) / band));
  const height = heightOf(around) / band;
  function alignedPairs(shear: number, taper: number): number {
    let pairs = 1;
    for (const xs of edges) {
      bands.fill(0);
      for (let index = 0; index < xs.length; index++) {
        const depth = 1 + (taper / height) * ys[index];
        const place = (xs[index] - shear * ys[index]) / depth + bands.length / 2;
        if (!(place >= 1 && place < bands.length - 1)) continue;
        const at = place | 0;
        pairs += bands[at] + (bands[at - 1] + bands[at + 1]) / 2;
        bands[at]++;
      }
    }
    // One straight margin is lined up by many maps, of which the mildest is the likeliest.
    return pairs * (1 - 0.3 * Math.sqrt(shear ** 2 + taper ** 2));
  }
  let best = { shear: 0, taper: 0, pairs: CLEARLY_MORE * alignedPairs(0, 0) + boxes.length };
  for (const shear of SHEARS) {
    for (const taper of TAPERS) {
      const pairs = alignedPairs(shear, taper);
      if (pairs > best.pairs) best = { shear, taper, pairs };
    }
  }
  const lean = Math.abs(best.shear) + (Math.abs(best.taper) * widthOf(around)) / heightOf(around) / 2;
  return lean < LEAST_LEAN ? undefined : [1, -best.shear, 0, 0, 1, 0, 0, best.taper / heightOf(around), 1];
}

/** Of the longer side of the text. It takes in what the detector missed while the text was tilted. */
const MARGIN = 0.1;

/** The part of the straightened plane that is kept: the text with a margin, as far as the picture reaches. */
function sheetAround(strips: Strip[], picture: Size, toFlat: Homography): Box {
  const text = boxAround(strips.map((strip) => boxOf(strip, toFlat)));
  const margin = MARGIN * Math.max(widthOf(text), heightOf(text));
  const wanted = padded(text, margin, margin);
  const whole = projectBox(chain(scaling(picture.width, picture.height), toFlat), WHOLE_PAGE);
  return {
    x0: Math.min(text.x0, Math.max(wanted.x0, whole.x0)),
    y0: Math.min(text.y0, Math.max(wanted.y0, whole.y0)),
    x1: Math.max(text.x1, Math.min(wanted.x1, whole.x1)),
    y1: Math.max(text.y1, Math.min(wanted.y1, whole.y1)),
  };
}

const isInFront = ([, , , , , , g, h, i]: Homography, strips: Strip[]) =>
  strips.every(({ x, y }) => g * x + h * y + i > NEAREST);

/**
 * How to straighten a picture whose lines of text are tilted or seen in perspective, if they are. The result may still
 * be sideways or upside down. `scale` is the picture's pixels to a point.
 */
export function findStraightening(strips: Strip[], picture: Size, scale: number): Straightening | undefined {
  const main = mainLines(strips);
  if (sumBy(main.lines, ({ length }) => length) <= sumBy(strips, ({ length }) => length) / 4) return undefined;
  const centred = shifting(-meanBy(main.lines, ({ x }) => x), -meanBy(main.lines, ({ y }) => y));
  const fit = (heading: number) => fitRows(main.lines, chain(centred, rotating(-heading)), heading);
  const { heading, fan } = fit(fit(main.heading).heading);
  const level = chain(centred, rotating(-heading));
  const parallel = chain(level, [1, 0, 0, 0, 1, 0, fan, 0, 1]);
  const rows = fan !== 0 && isInFront(parallel, strips) ? parallel : level;
  const columns = uprightColumns(strips.map((strip) => boxOf(strip, rows)));
  const square = columns && isInFront(chain(rows, columns), strips) ? chain(rows, columns) : rows;
  if (square === level && Math.abs(offSquare(heading)) < MOST_TILT) return undefined;

  const toFlat = chain(square, rotating(heading - offSquare(heading)));
  const sheet = sheetAround(strips, picture, toFlat);
  const toDrawn = chain(
    scaling(widthOf(sheet), heightOf(sheet)),
    shifting(sheet.x0, sheet.y0),
    inverse(toFlat),
    scaling(1 / picture.width, 1 / picture.height),
  );
  return { width: widthOf(sheet) / scale, height: heightOf(sheet) / scale, toDrawn };
}
