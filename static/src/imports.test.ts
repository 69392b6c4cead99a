import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";

const DOWNWARDS = ["pages", "views", "ui", "state", "draw", "api"];

Deno.test("imports point down, and only the state makes requests", () => {
  const faults = DOWNWARDS.flatMap((folder, level) => {
    const root = new URL(`${folder}/`, import.meta.url);
    const files = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((name) =>
      /\.tsx?$/.test(name)
    );
    assert.ok(files.length > 0);
    return files.flatMap((name) => {
      const imports = readFileSync(new URL(name, root), "utf8").matchAll(
        /"(?:\.\.\/)+(\w+)\/([^"]+)"/g,
      );
      return [...imports].filter(([, target, file]) =>
        DOWNWARDS.slice(0, level).includes(target) ||
        (file === "endpoints.ts" && folder !== "state")
      ).map(([path]) => `${folder}/${name} imports ${path}`);
    });
  });
  assert.deepEqual(faults, []);
});
