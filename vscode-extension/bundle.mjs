// Gathers what the .vsix ships besides the checked-in files.

import { copyFile, writeFile, readFile, readdir } from "node:fs/promises";
import { build } from "esbuild";

const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
  minify: true,
  metafile: true,
});
await copyFile("../schemas/recipe.schema.json", "dist/recipe.schema.json");
await copyFile("../LICENSE", "LICENSE");

// The bundled libraries' licences require their notices to travel with them.
const libraries = new Set(
  Object.keys(metafile.inputs).flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []),
);
let notices = "";
for (const library of libraries) {
  const licence = (await readdir(library)).find((name) => /^licen[cs]e/i.test(name));
  notices += `===== ${library}\n\n${await readFile(`${library}/${licence}`, "utf8")}\n`;
}
await writeFile("dist/third-party-notices.txt", notices);
