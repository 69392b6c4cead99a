import { sum } from "d3-array";
import assert from "node:assert/strict";
import type { End } from "../../api/types.ts";
import { basinKey } from "./basin-key.ts";

const figure = (text: string) => ({ "<1%": 0, ">99%": 100 })[text] ?? Number.parseInt(text);

Deno.test("shares total 100, the headline totals the traps, and no colour comes twice", () => {
  for (let count = 1; count <= 60; count++) {
    const sizes = Array.from({ length: count }, (_, n) => (n * 37 + count * 11) % 23 + 0.1);
    const ends = sizes.map((size, n): End => ({
      status: n === 0 ? "global_minimum" : n === 5 ? "plateau" : "local_minimum",
      weights: [n, n],
      loss: n,
      share: size / sum(sizes),
    }));
    const { trapped, rows } = basinKey(ends, { proven: true, fitsEveryRow: false });
    const exact = sum(ends, ({ status, share }) => status === "local_minimum" ? share : 0);
    assert.equal(sum(rows, ({ percent }) => figure(percent)), 100);
    assert.equal(sum(rows, (row) => row.trapped ? figure(row.percent) : 0), figure(trapped));
    assert.ok(Math.abs(figure(trapped) - 100 * exact) <= 0.5 + 1e-9);
    assert.ok(rows.every(({ percent, share }) => Math.abs(figure(percent) - 100 * share) < 1.5));
    assert.equal(new Set(rows.map(({ token }) => token)).size, rows.length);
  }
});
