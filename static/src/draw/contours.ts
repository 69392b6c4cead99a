/** Paint a surface as contour bands, pixel by pixel, with no need for a GPU. */
import type { Rgb } from "./colour.ts";
import { type Grid, scanLines } from "./grid.ts";

interface ContourStyle {
  edges: number[];
  /** One colour more than there are edges, or null to draw the lines alone. */
  bands: Rgb[] | null;
  line: Rgb;
  lineOpacity: number;
  /** In pixels of the image. */
  lineWidth: number;
}

export interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray;
}

export function paintContours(image: Pixels, grid: Grid, style: ContourStyle): void {
  const { width, height, data } = image;
  const { lineOpacity, lineWidth, line: [lineRed, lineGreen, lineBlue] } = style;
  const filled = style.bands !== null;
  const bounds = Float64Array.from([-Infinity, ...style.edges, Infinity]);
  const colours = Uint8Array.from(
    (style.bands ?? Array.from(bounds, () => style.line)).flatMap((
      rgb,
    ) => [...rgb, filled ? 255 : 0]),
  );
  const packed = new Uint32Array(colours.buffer);
  const pixels = new Uint32Array(data.buffer, data.byteOffset, width * height);
  const reach = lineWidth / 2 + 0.5;

  const scan = scanLines(grid, width, height);
  let [above, here, below] = [0, 1, 2].map(() => new Float64Array(width));
  scan(0, here);
  above.set(here);
  let band = 0;
  for (let y = 0; y < height; y++) {
    scan(Math.min(y + 1, height - 1), below);
    for (let x = 0; x < width; x++) {
      const value = here[x];
      // Neighbouring pixels nearly always share a band, so walking beats a binary search.
      while (value >= bounds[band + 1] && band < bounds.length - 2) band++;
      while (value < bounds[band]) band--;

      const dx = here[x + 1 < width ? x + 1 : x] - here[x > 0 ? x - 1 : x];
      const dy = below[x] - above[x];
      const slopeSquared = (dx * dx + dy * dy) / 4;
      const down = value - bounds[band], up = bounds[band + 1] - value;
      const gap = down < up ? down : up;
      if (!(gap * gap < reach * reach * slopeSquared)) {
        pixels[y * width + x] = packed[band];
        continue;
      }

      // Height over slope is the distance to the contour in pixels, which gives exact coverage.
      const slope = Math.sqrt(slopeSquared);
      const distance = gap / slope;
      // On a cliff the lines would merge into a dark smear, so they fade as they crowd.
      const room = Math.min(1, (down + up) / slope / (5 * lineWidth));
      const ink = lineOpacity * room * Math.min(1, reach - distance);
      const blend = Math.max(0, 0.5 - distance);
      const own = 4 * band, other = 4 * (down < up ? band - 1 : band + 1);
      const red = colours[own] + (colours[other] - colours[own]) * blend;
      const green = colours[own + 1] + (colours[other + 1] - colours[own + 1]) * blend;
      const blue = colours[own + 2] + (colours[other + 2] - colours[own + 2]) * blend;
      const at = 4 * (y * width + x);
      data[at] = red + (lineRed - red) * ink;
      data[at + 1] = green + (lineGreen - green) * ink;
      data[at + 2] = blue + (lineBlue - blue) * ink;
      data[at + 3] = filled ? 255 : 255 * ink;
    }
    [above, here, below] = [here, below, above];
  }
}
