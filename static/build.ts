/** Bundle the page into dist/, with the licence of every package that ends up in it. */
import { basename } from "node:path";
import * as esbuild from "esbuild";

async function notice(folder: string): Promise<string> {
  const { name, version, license } = JSON.parse(await Deno.readTextFile(`${folder}/package.json`));
  const files = await Array.fromAsync(Deno.readDir(folder));
  const file = files.find((entry) => /^licen[cs]e/i.test(entry.name));
  if (!file) throw new Error(`${name} is bundled but has no licence file.`);
  const text = await Deno.readTextFile(`${folder}/${file.name}`);
  return `${name} ${version} (${license})\n\n${text.trim()}\n`;
}

async function notices(inputs: string[]): Promise<string> {
  const folders = inputs.flatMap((path) =>
    path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []
  );
  const texts = await Promise.all([...new Set(folders)].map(notice));
  return texts.sort().join(`\n${"-".repeat(80)}\n\n`);
}

const shared = {
  bundle: true,
  minify: true,
  target: ["es2022", "chrome111", "firefox115", "safari16.4"],
  outdir: "dist",
  logLevel: "warning",
  write: false,
} satisfies esbuild.BuildOptions;

/** A server may be reading dist/ meanwhile, so no file is ever missing or half written. */
async function publish(files: Map<string, Uint8Array>): Promise<void> {
  await Deno.mkdir("dist", { recursive: true });
  const hashed = (name: string) => Number(name.includes("-"));
  for (const [name, contents] of [...files].sort(([a], [b]) => hashed(b) - hashed(a))) {
    await Deno.writeFile(`dist/${name}.part`, contents);
    await Deno.rename(`dist/${name}.part`, `dist/${name}`);
  }
  for await (const { name } of Deno.readDir("dist")) {
    if (!files.has(name)) await Deno.remove(`dist/${name}`, { recursive: true });
  }
}

const bundle = (entryPoints: { in: string; out: string }[]) =>
  esbuild.build({
    ...shared,
    entryPoints,
    format: "esm",
    splitting: true,
    jsx: "automatic",
    jsxImportSource: "preact",
    loader: { ".woff2": "file", ".svg": "copy" },
    metafile: true,
  });

const pages = [
  await bundle([
    { in: "src/pages/lab.tsx", out: "main" },
    { in: "src/style.css", out: "main" },
    { in: "src/icon.svg", out: "icon" },
  ]),
  // Apart from the lab, so that its first screen is neither split up nor weighed down by these.
  await bundle([
    { in: "src/pages/lessons.tsx", out: "lessons" },
    { in: "src/pages/workshop.tsx", out: "workshop" },
    { in: "src/pages/join.tsx", out: "join" },
    { in: "src/rooms.css", out: "rooms" },
  ]),
];
// A classic script, because it has to run before the first paint and modules are deferred.
const theme = await esbuild.build({
  ...shared,
  entryPoints: { theme: "src/pages/theme.ts" },
  format: "iife",
});
const files = new Map(
  [...pages, theme].flatMap(({ outputFiles }) => outputFiles).map((
    file,
  ) => [basename(file.path), file.contents]),
);
const licences = await notices(pages.flatMap(({ metafile }) => Object.keys(metafile.inputs)));
await publish(files.set("THIRD_PARTY_NOTICES.txt", new TextEncoder().encode(licences)));
await esbuild.stop();
