import assert from "node:assert/strict";
import { formatFixed, formatNumber, formatShare } from "./format.ts";

Deno.test("numbers are short and typeset", () => {
  const values = [0, 0.06566818, -1.5, 40005.9, 9.9003e-5, 1e-7, -2.5e12, 999.9];
  assert.deepEqual(values.map((value) => formatNumber(value)), [
    "0",
    "0.0657",
    "−1.5",
    "40,006",
    "9.9e−5",
    "1e−7",
    "−2.5e12",
    "1000",
  ]);
});

Deno.test("fixed decimals follow the resolution, and zero has no sign", () => {
  assert.deepEqual([formatFixed(-1.234, 0.05), formatFixed(-1e-9, 0.1), formatFixed(20, 10)], [
    "−1.23",
    "0.0",
    "20",
  ]);
});

Deno.test("very large and very small ticks stay distinct", () => {
  assert.deepEqual([1.45e6, 1.5e6].map((value) => formatFixed(value, 5e4)), ["1.45e6", "1.5e6"]);
  assert.equal(formatFixed(1_700_001_000, 1000), "1.700001e9");
  assert.deepEqual([0, 1.25e-5].map((value) => formatFixed(value, 5e-7)), ["0", "1.25e−5"]);
});

Deno.test("a share is never rounded to none or to all", () => {
  assert.deepEqual([0, 0.001, 0.566, 0.999, 1].map(formatShare), [
    "0%",
    "<1%",
    "57%",
    ">99%",
    "100%",
  ]);
});
