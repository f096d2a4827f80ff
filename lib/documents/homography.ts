export type Point = { x: number; y: number };

/** A map from one plane to another as a camera makes it: a 3 by 3 matrix, row by row. Straight lines stay straight. */
export type Homography = number[];

export function project([a, b, c, d, e, f, g, h, i]: Homography, { x, y }: Point): Point {
  const depth = g * x + h * y + i;
  return { x: (a * x + b * y + c) / depth, y: (d * x + e * y + f) / depth };
}

/** One map after another, in the order given. */
export const chain = (...maps: Homography[]): Homography =>
  maps.reduce((first, next) =>
    first.map((_, at) => {
      const [row, column] = [at - (at % 3), at % 3];
      return next[row] * first[column] + next[row + 1] * first[column + 3] + next[row + 2] * first[column + 6];
    }),
  );

/** The adjugate, since a homography is the same at any multiple of its matrix. */
export const inverse = ([a, b, c, d, e, f, g, h, i]: Homography): Homography =>
  [
    [e * i - f * h, c * h - b * i, b * f - c * e],
    [f * g - d * i, a * i - c * g, c * d - a * f],
    [d * h - e * g, b * g - a * h, a * e - b * d],
  ].flat();

export const shifting = (x: number, y: number): Homography => [1, 0, x, 0, 1, y, 0, 0, 1];
export const scaling = (x: number, y: number): Homography => [x, 0, 0, 0, y, 0, 0, 0, 1];

/** Clockwise about the origin, where y points down. */
export function rotating(radians: number): Homography {
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  return [cos, -sin, 0, sin, cos, 0, 0, 0, 1];
}
