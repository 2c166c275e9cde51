// The packaged extension in a trusted workspace, against the real server.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { inputs, root, serverPath } from "./code-server.mjs";
import { session } from "./session.mjs";
import { eventually } from "./workbench.mjs";

const scenario = session({ settings: { "files.associations": { "*.mlir.in": "mlir" } } });

const input = (name) => readFileSync(path.join(inputs, name), "utf8");
const sum = input("sum.mlir");
const dense = input("dense.mlir");

/** What the command line makes of an input, which the editor must match. */
function applied(action, name, line, ...options) {
  return execFileSync(serverPath, ["apply", action, `${path.join(inputs, name)}:${line}`, ...options], { encoding: "utf8" });
}
const unrolled = (factor) => applied("unroll", "sum.mlir", 6, `factor=${factor}`);

let fileCount = 0;
async function openAt(code, text, needle, extension = "mlir") {
  const name = `case${++fileCount}.${extension}`;
  await code.create(name, text);
  await code.status("check");
  await code.moveTo(needle);
  return name;
}

scenario("colours MLIR, comments lines and shows diagnostics", async (code) => {
  await openAt(code, sum, "%zero =");
  await eventually(async () => {
    const tokens = ["%zero", "arith.constant", "0.0", "f32"].map((text) => code.editor.getByText(text, { exact: true }));
    const colours = await Promise.all(tokens.map((token) => token.first().getAttribute("class")));
    assert.equal(new Set(colours).size, tokens.length);
  });
  await code.press("Control+/");
  await code.expectText(sum.replace("%zero =", "// %zero ="));
  await code.editor.locator(".squiggly-error").waitFor();
});

// VS Code drops the open menu only in an editor whose menu was never opened by key, so this comes early.
scenario("applies from a light bulb that was open when diagnostics arrived", async (code, codeServer) => {
  await openAt(code, sum, "scf.for");
  await code.showHover("Generic Form");
  const base = await codeServer.descendant("assist-base");
  process.kill(base, "SIGSTOP");
  await code.press("Control+End");
  await code.page.keyboard.insertText("func.func @half");
  await code.lightBulb.waitFor({ state: "hidden" }); // For a moment it keeps the actions of the old text.
  await code.moveTo("scf.for");
  await code.clickLightBulb();
  process.kill(base, "SIGCONT");
  await code.editor.locator(".squiggly-error").waitFor();
  await delay(1000); // VS Code asks for another menu 250 ms later, and shows no sign of it.
  await code.refactor("Unroll by 2");
  await code.expectText(`${unrolled(2)}func.func @half`);
});

scenario("unrolls from the menu, marks the loops, and undoes in one step", async (code) => {
  await openAt(code, sum, "memref.load");
  const highlights = await code.watchHighlights();
  await code.refactor("Unroll by 4 with epilogue");
  await code.expectText(unrolled(4));
  await code.expectCursorOn("%sum_main =");
  await eventually(async () => assert.deepEqual(await highlights(), { most: 2, now: 0 }));
  await code.press("Control+z");
  await code.expectText(sum);
});

scenario("folds a cast into a forall from the menu", async (code) => {
  await openAt(code, input("cast.mlir"), "scf.forall");
  await code.refactor("Fold tensor.cast into forall");
  await code.expectText(applied("fold-cast-into-forall", "cast.mlir", 3));
});

scenario("fuses a producer from the menu and from the palette", async (code) => {
  const fused = applied("fuse-producer-yield-all", "tiles.mlir", 9);
  await openAt(code, input("tiles.mlir"), "%sum_tile =");
  await code.refactor("Fuse producer and yield all results");
  await code.expectText(fused);
  await code.expectCursorOn("%sum_tile = linalg.add");
  await code.press("Control+z");
  await code.expectText(input("tiles.mlir"));
  await code.moveTo("%sum_tile =");
  await code.command("MLIR: Fuse Producer and Yield All Results");
  await code.expectText(fused);
});

scenario("asks for the factor and validates it", async (code) => {
  await openAt(code, sum, "scf.for");
  await code.refactor("Unroll with epilogue: choose factor...");
  await code.prompt("factor");
  for (const [text, complaint] of [["three", "Enter an integer."], ["1", "The minimum is 2."]]) {
    await code.answer(text);
    await code.quickInput.getByText(complaint).first().waitFor();
  }
  await code.answer("3");
  await code.expectText(unrolled(3));
});

scenario("shows an assumption in the entry, the prompt and the summary", async (code) => {
  const title = "Unroll and jam, assuming that the arguments do not alias";
  await openAt(code, input("skew.mlir"), "affine.for");
  await code.refactor(`${title}: choose factor...`);
  await code.prompt(`${title}: factor`);
  await code.answer("3");
  await code.page.locator(".statusbar").getByText("assuming that the arguments do not alias").waitFor();
  await code.expectText(applied("unroll-and-jam", "skew.mlir", 3, "factor=3", "assume-no-alias=true"));
  await code.command("MLIR: Check and Time Last Transformation");
  await code.notification(/@skew: same .*, assuming that the arguments do not alias/);

  await openAt(code, input("skew.mlir"), "affine.for");
  await code.command("MLIR: Apply Transformation...");
  await code.prompt("Apply Transformation");
  await code.pick(`${title}: choose factor...`);
  await code.prompt(`${title}: factor`);
});

scenario("works in an untitled document", async (code) => {
  await code.press("Control+Alt+n");
  await code.tab.filter({ hasText: "Untitled" }).waitFor();
  await code.command("Change Language Mode");
  await code.pick("MLIR");
  await code.status("check");
  await code.paste(sum);
  await code.moveTo("scf.for");
  await code.command("MLIR: Apply Transformation...");
  await code.prompt("Apply Transformation");
  await code.pick("Unroll by 2");
  await code.expectText(unrolled(2));
});

scenario("says why an action does not apply", async (code) => {
  await openAt(code, input("tail.mlir"), "%chunk =");
  await code.command("MLIR: Why Not Here?");
  await code.prompt("Why Not Here?");
  await code.quickInput.getByText(/%product is .* whole/).waitFor();
  await code.press("Escape");
  await code.command("MLIR: Fuse Producer and Yield All Results");
  await code.notification(/%product is .* whole/);
  await code.expectText(input("tail.mlir"));
});

scenario("gives the real reasons on a loop", async (code) => {
  await openAt(code, sum, "scf.for");
  await code.command("MLIR: Why Not Here?");
  await code.prompt("Why Not Here?");
  assert.match(await code.rows("Peel"), /every step of %sum is whole/);
  assert.match(await code.rows("Hoist accumulator"), /%sum does not read and write back/);
  assert.match(await code.rows("Hoist loop invariants"), /nothing in %sum is the same/);
  assert.match(await code.rows("Vectorize"), /Works on/);
});

async function transform(code, label) {
  await code.command("MLIR: Apply Transformation...");
  await code.prompt("Apply Transformation");
  await code.pick(label);
}

scenario("offers what the menu leaves out", async (code) => {
  await openAt(code, sum.replace("constant 10 ", "constant 17 "), "scf.for");
  await transform(code, "Unroll fully, 17 iterations");
  await eventually(async () => assert.doesNotMatch(await code.text(), /scf\.for/));

  // It is the op's ninth action.
  await openAt(code, input("splats.mlir"), "%r =");
  await transform(code, "Interchange iterators");
  await code.expectText(applied("interchange", "splats.mlir", 7));

  await openAt(code, sum, "scf.for");
  await code.command("MLIR: Apply Transformation...");
  await code.prompt("Apply Transformation");
  assert.match(await code.rows("Run transform script"), /choose script[^]*has no @__transform_main/);
  await code.pick("choose pipeline, scope...");
  await code.prompt("pipeline (1/2)");
  await code.answer("convert-scf-to-cf");
  await code.prompt("scope");
  await code.pick("auto");
  await code.expectText(applied("run-pass", "sum.mlir", 6, "pipeline=convert-scf-to-cf"));
});

scenario("refuses before it asks", async (code) => {
  await openAt(code, sum.replace("constant 10 ", "constant 0 "), "%zero =");
  await code.command("MLIR: Unroll with Epilogue...");
  await code.notification("needs the cursor on an scf.for");
  await code.moveTo("scf.for");
  await code.command("MLIR: Unroll with Epilogue...");
  await code.notification("%sum never runs");
});

async function previewUnroll(code) {
  await code.command("MLIR: Preview Transformation...");
  await code.prompt("Preview Transformation");
  await code.pick("Unroll by 4");
  await code.expectText(unrolled(4), code.editor.locator(".editor.modified"));
}

scenario("previews in the diff editor, then discards or applies", async (code) => {
  await openAt(code, sum, "scf.for");
  await previewUnroll(code);
  await code.expectText(sum, code.editor.locator(".editor.original"));
  await code.titleButton("Discard").click();
  await code.expectText(sum);
  await previewUnroll(code);
  await code.titleButton("Apply").click();
  await code.expectText(unrolled(4));
  await code.expectCursorOn("%sum_main =");
});

scenario("does not apply a preview of an older version", async (code) => {
  const name = await openAt(code, sum, "scf.for");
  await previewUnroll(code);
  await code.open(name);
  await code.press("Control+Home");
  await code.press("Enter");
  await code.expectText(`\n${sum}`);
  await code.page.getByRole("tab", { name: "Unroll by 4" }).click();
  await code.titleButton("Apply").click();
  await code.notification("The document has changed");
  await code.expectText(`\n${sum}`);
});

scenario("asks for a list of tile sizes", async (code) => {
  await openAt(code, dense, "%relu =");
  await code.refactor("Tile: choose sizes");
  await code.prompt("sizes");
  await code.answer("8x16");
  await code.quickInput.getByText("Enter integers, separated by commas.").first().waitFor();
  await code.answer("8, 16");
  await code.expectText(applied("tile", "dense.mlir", 16, "sizes=8,16"));
});

scenario("asks for every option in the picker", async (code) => {
  await openAt(code, dense, "%relu =");
  await transform(code, "Tile: choose sizes, loop, order...");
  await code.prompt("sizes (1/3)");
  await code.answer("8, 16");
  await code.prompt("loop (2/3)");
  await code.press("Enter");
  await code.prompt("order (3/3)");
  await code.answer("1, 0");
  await code.expectText(applied("tile", "dense.mlir", 16, "sizes=8,16", "order=1,0"));
});

scenario("previews fusion in the hover, whose links open the diff and apply it", async (code) => {
  const fused = applied("fuse-elementwise", "dense.mlir", 16);
  await openAt(code, dense, "linalg.generic {indexing_maps = [#id, #id]");
  await code.showHover("Open diff");
  await code.hover.getByText("Open diff").click();
  await code.expectText(fused, code.editor.locator(".editor.modified"));
  await code.titleButton("Discard").click();
  await code.expectText(dense);
  await code.showHover("Open diff");
  await code.hover.getByText("Apply", { exact: true }).click();
  await code.expectText(fused);
  await code.hover.waitFor({ state: "hidden" });
  await code.press("Control+z");
  await code.expectText(dense);
});

scenario("leaves the preview out of the hover when the setting is off", async (code, codeServer) => {
  await openAt(code, sum, "scf.for");
  await code.showHover("Open diff");
  await codeServer.setWorkspaceSettings({ "mlir-assist.hoverPreviews": false });
  await eventually(async () => {
    await code.showHover("Generic Form");
    assert.doesNotMatch(await code.hover.innerText(), /Open diff/);
  });
  await codeServer.setWorkspaceSettings({});
  await code.showHover("Open diff");
});

async function runRecipe(code, name) {
  await code.command("MLIR: Run Recipe...");
  await code.prompt("Run Recipe");
  await code.pick(name);
}

/** Returns the recipe's name. */
async function saveRecipe(code, name) {
  const recipe = `${path.parse(name).name}.recipe.json`;
  await code.command("MLIR: Save Applied Steps as Recipe");
  await code.acceptFileDialog(recipe);
  await code.expectText(/"steps"/);
  return recipe;
}

scenario("records the steps that were not undone, and replays them", async (code) => {
  const name = await openAt(code, sum, "scf.for");
  await code.refactor("Unroll by 2");
  await code.expectText(unrolled(2));
  await code.press("Control+z");
  await code.expectText(sum);
  await code.moveTo("scf.for");
  await code.refactor("Unroll by 4");
  await code.expectText(unrolled(4));
  await code.moveTo("%sum =");
  await code.refactor("Unroll by 2");
  await code.expectText(/%sum = arith\.addf/);
  const result = await code.text();

  const recipe = await saveRecipe(code, name);
  const { steps } = JSON.parse(readFileSync(path.join(code.folder, recipe), "utf8"));
  assert.deepEqual([steps.length, steps[0].options], [2, { factor: 4 }]);

  await openAt(code, sum, "func.func");
  await runRecipe(code, recipe);
  await code.expectText(result);
  await code.press("Control+z");
  await code.expectText(sum);
});

scenario("says what a recipe skipped, and records it with the steps before a reload", async (code) => {
  const steps = [
    { action: "unroll", at: { name: "%sum_main" }, options: { factor: 2 } },
    { action: "peel", at: { name: "%sum" }, optional: true },
  ];
  writeFileSync(path.join(code.folder, "more.recipe.json"), JSON.stringify({ steps }));
  const name = await openAt(code, sum, "scf.for");
  await code.refactor("Unroll by 4");
  await code.saved(name, unrolled(4));
  await code.reload();
  await code.open(name);
  await code.status("check");
  await runRecipe(code, "more.recipe.json");
  await code.notification(/Ran more.recipe.json. Skipped step 2 \(peel\), line \d+: every step of %sum is whole/);
  await code.reset();
  const result = await code.savedAfter(name, unrolled(4));
  const recipe = path.join(code.folder, await saveRecipe(code, name));
  assert.equal(execFileSync(serverPath, ["batch", recipe, path.join(inputs, "sum.mlir")], { encoding: "utf8" }), result);
});

scenario("works in Triton's files, and in those that are associated with MLIR", async (code) => {
  await openAt(code, sum, "scf.for", "ttgir");
  const name = await openAt(code, sum, "scf.for", "ttir");
  await previewUnroll(code);
  await code.titleButton("Apply").click();
  await code.expectText(unrolled(4));
  const recipe = await saveRecipe(code, name);

  await openAt(code, sum, "scf.for", "mlir.in");
  await code.refactor("Unroll by 2");
  await code.expectText(unrolled(2));
  await code.press("Control+z");
  await code.expectText(sum);
  await runRecipe(code, recipe);
  await code.expectText(unrolled(4));
});

scenario("checks a recipe against the schema, and shows the server's complaint as text", async (code) => {
  const link = "[a](command:mlir-assist.showLog)";
  await code.create("bad.recipe.json", JSON.stringify({ steps: [{ action: link, at: {}, optional: 1 }] }));
  await code.editor.locator(".squiggly-warning").first().waitFor();
  await code.replaceAndSave(JSON.stringify({ steps: [{ action: link, at: {} }] }));
  await openAt(code, sum, "func.func");
  await runRecipe(code, "bad.recipe.json");
  const toast = await code.notification("command:mlir-assist.showLog");
  assert.equal(await toast.locator(".notification-list-item-message a").count(), 0);
});

scenario("checks and times a preview, and the last transformation", async (code) => {
  const verdict = /@sum: same on \d+ inputs; .* -> /;
  await openAt(code, sum, "scf.for");
  await previewUnroll(code);
  await code.titleButton("Check and Time").click();
  await code.notification(verdict);
  await code.reset();
  await code.titleButton("Apply").click();
  await code.expectText(unrolled(4));
  await code.expectCursorOn("%sum_main =");
  await code.command("MLIR: Check and Time Last Transformation");
  await code.notification(verdict);
});

scenario("checks against the original under auto-save, and owns up to edits by hand", async (code) => {
  const name = await openAt(code, sum, "scf.for");
  await code.refactor("Unroll by 2");
  await code.expectText(unrolled(2));
  await code.expectCursorOn("%sum ="); // That comes after the edit, and would end the selection.
  await code.press("Control+a");
  await code.paste(unrolled(2).replace("addf", "subf"));
  await code.saved(name, unrolled(2).replace("addf", "subf"));
  await code.command("MLIR: Check and Time Against Original");
  await code.notification(/includes edits by hand.\s+@sum: different/);
  await code.reset();
  await code.command("MLIR: Check and Time Last Transformation");
  await code.notification(/edited since.\s+@sum: same/);
  await code.reset();
  await saveRecipe(code, name);
  await code.notification("also edited by hand");
  await code.open(name);
  await code.command("MLIR: Forget Applied Steps");
  await code.command("MLIR: Check and Time Against Original");
  await code.notification("No transformation has been applied");
});

scenario("follows the tutorial", async (code) => {
  const example = path.join(root, "examples/dense-layer");
  let text = readFileSync(`${example}.mlir`, "utf8");
  const name = await openAt(code, text, "%relu =");
  await transform(code, "Tile and fuse producers: choose sizes, loop, order...");
  for (const [option, answer] of [["sizes", "8, 32"], ["loop", "for"], ["order", "1, 0"]]) {
    await code.prompt(`: ${option}`);
    await (option === "loop" ? code.press("Enter") : code.answer(answer));
  }
  for (const [needle, title, sizes] of [
    ["%mm_tile =", "Tile: choose sizes...", "0, 0, 1"],
    ["linalg.fill", "Vectorize"],
    ["linalg.matmul", "Vectorize"],
    ["linalg.generic", "Vectorize"],
    ["linalg.generic", "Vectorize"],
    ["scf.for %k", "Hoist accumulator"],
    ["%mm_vec_next =", "outerproduct"],
    ["scf.for %k", "Unroll by 4"],
  ]) {
    text = await code.savedAfter(name, text);
    await code.moveTo(needle, text);
    await code.refactor(title);
    if (sizes) await code.prompt("sizes").then(() => code.answer(sizes));
  }
  text = await code.savedAfter(name, text);
  await code.command("MLIR: Check and Time Against Original");
  await code.notification(/@dense: same on .* -> /);
  assert.equal(text, execFileSync(serverPath, ["batch", `${example}.recipe.json`, `${example}.mlir`], { encoding: "utf8" }));
});

scenario("restarts the server and logs it", async (code, codeServer) => {
  await openAt(code, sum, "scf.for");
  const starts = async () => (await codeServer.extensionLog()).match(/Starting /g).length;
  const earlier = await starts();
  await code.command("MLIR: Restart Server");
  await code.command("MLIR: Unroll with Epilogue...");
  await code.prompt("factor");
  await code.answer("5");
  await code.expectText(unrolled(5));
  // Not through the panel, which VS Code sometimes fails to open for a remote window's log.
  await eventually(async () => assert.equal(await starts(), earlier + 1));
});

scenario("finds that an unsaved edit changes the result", async (code, codeServer) => {
  await codeServer.setWorkspaceSettings({ "files.autoSave": "off" });
  await openAt(code, sum, "scf.for");
  await code.press("Control+a");
  await code.paste(sum.replace("addf", "subf"));
  await code.command("MLIR: Check and Time Against Saved File");
  const toast = await code.notification("@sum: different");
  await toast.getByRole("button", { name: "Show Report" }).click();
  await code.expectText(/^@sum: different.*\n +input/, code.panel);
});
