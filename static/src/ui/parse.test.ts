import assert from "node:assert/strict";
import { editableText, type NumberRule, parseNumber } from "./parse.ts";

function problem(text: string, rule?: NumberRule): string {
  const parsed = parseNumber(text, rule);
  assert.ok("problem" in parsed, `${text} should be refused`);
  return parsed.problem;
}

Deno.test("numbers are read as people type them", () => {
  const typed = {
    "0,5": 0.5,
    "1e-3": 0.001,
    "−2": -2,
    " .5 ": 0.5,
    "0,125": 0.125,
    "1,5e−2": 0.015,
    "1.250": 1.25,
    "1,000,000": 1e6,
    "1,234.5": 1234.5,
    "20 000": 2e4,
  };
  for (const [text, value] of Object.entries(typed)) assert.deepEqual(parseNumber(text), { value });
  assert.deepEqual(parseNumber("1,000", { whole: true }), { value: 1000 });
});

Deno.test("what could mean two things is asked about", () => {
  assert.match(problem("1,500"), /1500 or 1\.5/);
  assert.match(problem("1.000", { whole: true }), /1000 or 1\?/);
});

Deno.test("what is no number is refused", () => {
  for (const text of ["", "abc", "1,2,3", "1.2.3", "0x10", "Infinity", "1 2", "1.000,5"]) {
    assert.match(problem(text), /Type a number/);
  }
  assert.match(problem("1e999"), /too large/);
});

Deno.test("a broken rule is named", () => {
  assert.match(problem("2.5", { whole: true }), /whole/);
  assert.match(problem("0", { above: 0 }), /more than 0/);
  assert.match(problem("1", { min: 0, below: 1 }), /less than 1/);
  assert.match(problem("-1", { min: 0 }), /at least 0/);
});

Deno.test("what a field shows reads back exactly", () => {
  for (const value of [0, -2.3, 1.125, 4.9501286818128065e-5, -1e-9, 1e21, 0.1 + 0.2]) {
    assert.deepEqual(parseNumber(editableText(value)), { value });
  }
});
