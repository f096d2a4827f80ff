import type { Grey } from "@/lib/documents/raster";
import type { Strip } from "./find-strips";
import type { Cutting } from "./paddle-models";

const HEIGHT = 48;
const WIDEST = 4800;

/** Several times as fast as `Math.min` and `Math.max`, which must mind NaN and -0. */
function within(value: number, least: number, most: number): number {
  if (value < least) return least;
  if (value > most) return most;
  return value;
}

function shadeAt({ data, width, height }: Grey, x: number, y: number): number {
  const safeX = within(x - 0.5, 0, width - 1.001);
  const safeY = within(y - 0.5, 0, height - 1.001);
  const left = safeX | 0;
  const top = safeY | 0;
  const at = top * width + left;
  const upper = data[at] + (data[at + 1] - data[at]) * (safeX - left);
  const lower = data[at + width] + (data[at + width + 1] - data[at + width]) * (safeX - left);
  return upper + (lower - upper) * (safeY - top);
}

/** Spreads the shades over their whole range, so that faint print reads like dark print. */
function stretchContrast(shades: Float32Array): void {
  const counts = new Int32Array(256);
  for (let index = 0; index < shades.length; index++) counts[shades[index] | 0]++;
  const percentile = (share: number) => {
    let seen = 0;
    return counts.findIndex((count) => {
      seen += count;
      return seen >= share * shades.length;
    });
  };
  const dark = percentile(0.01);
  const range = Math.max(40, percentile(0.99) - dark);
  for (let index = 0; index < shades.length; index++) {
    shades[index] = within(((shades[index] - dark) / range) * 2 - 1, -1, 1);
  }
}

export function cutStrip(grey: Grey, strip: Strip): Cutting {
  const width = Math.min(WIDEST, Math.max(2, Math.round((HEIGHT * strip.length) / strip.thickness / 8)) * 8);
  const [cos, sin] = [Math.cos(strip.heading), Math.sin(strip.heading)];
  // Where the picture is shrunk, several samples are averaged so that thin strokes are not stepped over.
  const samples = Math.min(3, Math.max(1, Math.round(strip.thickness / HEIGHT + 0.2)));
  const shades = new Float32Array(width * HEIGHT);
  const [step, weight] = [strip.length / (width * samples), 1 / samples ** 2];
  const [stepX, stepY, along] = [step * cos, step * sin, (step - strip.length) / 2];
  for (let row = 0; row < HEIGHT * samples; row++) {
    const across = ((row + 0.5) / (HEIGHT * samples) - 0.5) * strip.thickness;
    const start = ((row / samples) | 0) * width;
    let x = strip.x + along * cos - across * sin;
    let y = strip.y + along * sin + across * cos;
    for (let at = start; at < start + width; at++) {
      for (let sample = 0; sample < samples; sample++, x += stepX, y += stepY)
        shades[at] += weight * shadeAt(grey, x, y);
    }
  }
  stretchContrast(shades);
  return { shades, width, height: HEIGHT };
}
