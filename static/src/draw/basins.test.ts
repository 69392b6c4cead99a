import { deviation, range } from "d3-array";
import assert from "node:assert/strict";
import { cellAt } from "./basins.ts";

const cells = range(40);
const mapOf = (label: (ix: number, iy: number) => number) => ({
  x: cells,
  y: cells,
  label: cells.map((iy) => cells.map((ix) => label(ix, iy))),
});

Deno.test("a straight border shows straight, and not as a staircase", () => {
  // The deviation of rounding to whole cells.
  const staircase = Math.sqrt(1 / 12);
  for (const slope of [1 / 3, 0.4, 0.5, 0.7]) {
    const height = (x: number) => 5.13 + slope * x;
    const map = mapOf((ix, iy) => Number(iy > height(ix)));
    const strays = range(5, 35, 0.1).map((x) =>
      range(-1, 1, 0.01).find((above) => {
        const [ix, iy] = cellAt(map, [x, height(x) + above])!;
        return map.label[iy][ix] === 1;
      })
    );
    assert.ok(
      deviation(strays)! < staircase / 2,
      `${deviation(strays)} cells at a slope of ${slope}`,
    );
  }
});

Deno.test("every measured cell shows at its own place, however its neighbours end", () => {
  const map = mapOf((ix, iy) => ix < 20 ? (ix * ix + 7 * iy * ix) % 5 % 3 : +(ix * iy % 31 === 1));
  for (const iy of cells) for (const ix of cells) assert.deepEqual(cellAt(map, [ix, iy]), [ix, iy]);
});
