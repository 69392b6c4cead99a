import assert from "node:assert/strict";
import { Refused } from "./failure.ts";
import { readLines } from "./http.ts";

Deno.test("lines survive being cut at any byte", async () => {
  const bytes = new TextEncoder().encode('{"a":"λ"}\n\n{"a":"2"}\n');
  for (let cut = 1; cut < bytes.length; cut++) {
    const body = ReadableStream.from([bytes.slice(0, cut), bytes.slice(cut)]);
    assert.deepEqual((await Array.fromAsync(readLines(body))).flat(), [{ a: "λ" }, { a: "2" }]);
  }
});

Deno.test("a refusal names its field, or at least its status", () => {
  const fault = { loc: ["body", "optimizer", "learning_rate"], msg: "must be above 0", type: "x" };
  assert.equal(new Refused(422, [fault]).message, "Learning rate: must be above 0.");
  assert.match(new Refused(502, []).message, /HTTP 502/);
});
