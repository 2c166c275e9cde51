// Optimize Function, against the real server.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { serverPath } from "./code-server.mjs";
import { session } from "./session.mjs";
import { eventually } from "./workbench.mjs";

const scenario = session({ settings: { "mlir-assist.optimize.budget": 2 } });

const type = "tensor<64x64xf32>";
const matmul = `// A small product.
func.func @matmul(%a: ${type}, %b: ${type}, %c: ${type}) -> ${type} {
  %product = linalg.matmul ins(%a, %b : ${type}, ${type}) outs(%c : ${type}) -> ${type}
  return %product : ${type}
}
`;
/** Its search lasts long enough to interrupt. */
const largeMatmul = matmul.replaceAll("64x64", "768x768");

async function openAt(code, name, text, needle) {
  await code.command("View: Close All Editor Groups");
  await code.create(name, text);
  await code.status("check");
  await code.moveTo(needle);
}

async function optimizeWith(code, { budget, input = "", aliasing = "Assume nothing" }) {
  await code.command("MLIR: Optimize Function with Options...");
  await code.prompt("budget");
  await code.answer(String(budget));
  await code.prompt("input");
  await code.answer(input);
  await code.prompt("approximate");
  await code.pick("false");
  await code.prompt("aliasing");
  await code.pick(aliasing);
}

const expectPreview = (code) => code.expectText(/vector\./, code.editor.locator(".editor.modified"));
const click = async (toast, name) => (await toast).getByRole("button", { name }).click();

scenario("charts the search, previews the edit, and records it as a recipe", async (code) => {
  await openAt(code, "first.mlir", matmul, "%product =");
  await code.chooseFromContextMenu("Optimize Function");
  await expectPreview(code);
  await code.webview.getByRole("heading", { name: /@matmul: .* faster/ }).waitFor();
  assert.ok((await code.webview.locator("circle").count()) >= 2);
  assert.match(await code.webview.locator("body").innerText(), /measured peak[^]*round differently[^]*Vectorize/);

  await code.titleButton("Apply").click();
  const optimized = await code.savedAfter("first.mlir", matmul);
  await code.command("MLIR: Save Applied Steps as Recipe");
  await code.acceptFileDialog("first.recipe.json");
  await code.expectText(/"steps"/);
  writeFileSync(path.join(code.folder, "original.mlir"), matmul);
  const options = { cwd: code.folder, encoding: "utf8" };
  assert.equal(execFileSync(serverPath, ["batch", "first.recipe.json", "original.mlir"], options), optimized);
});

scenario("checks against the original with the setting for threads", async (code, codeServer) => {
  await code.open("first.mlir");
  await code.command("MLIR: Check and Time Against Original");
  await code.notification(/@matmul: same on .* -> /);
  await codeServer.setWorkspaceSettings({ "mlir-assist.threads": 100_000 });
  // Nothing shows when the setting has arrived.
  await eventually(async () => {
    await code.reset();
    await code.command("MLIR: Check and Time Against Original");
    assert.match(await (await code.notification(/same on|threads/)).innerText(), /number of threads must be/);
  });
  await codeServer.setWorkspaceSettings({});
});

scenario("keeps the focus in the editor, and changes nothing when cancelled", async (code) => {
  await openAt(code, "cancelled.mlir", largeMatmul, "%product =");
  await optimizeWith(code, { budget: 600 });
  await code.webview.locator("circle").first().waitFor();
  await code.editor.locator(".monaco-editor.focused").waitFor();
  await click(code.notification(/Optimize Function: \w/), "Cancel");
  await eventually(async () => assert.deepEqual(await code.tabs.allInnerTexts(), ["cancelled.mlir"]));
  await code.expectText(largeMatmul);
  assert.deepEqual(await code.notifications(), []);
});

scenario("lets the server choose the function, and replays the recipe after edits", async (code) => {
  await openAt(code, "edited.mlir", largeMatmul, "// A small");
  await optimizeWith(code, { budget: 5 });
  await code.notification(/Optimize Function: \w/);
  await code.press("Enter");
  await click(code.notification("has changed since @matmul was optimized"), "Replay Recipe");
  await expectPreview(code);
  await code.saved("edited.mlir", `\n${largeMatmul}`);

  await code.open("edited.mlir");
  await code.press("Enter");
  await code.saved("edited.mlir", `\n\n${largeMatmul}`);
  await code.tabs.filter({ hasText: "Replayed" }).click();
  await code.titleButton("Apply").click();
  await click(code.notification("has changed since @matmul was optimized"), "Replay Recipe");
  await expectPreview(code);
  await code.titleButton("Apply").click();
  assert.match(await code.savedAfter("edited.mlir", `\n\n${largeMatmul}`), /^\n\n\/\/ A small product[^]*vector\./);
});

scenario("tunes for an input, shows names as text, and saves the recipe of a discarded edit", async (code) => {
  const text = matmul.replaceAll("64x64", "?x?").replace("@matmul", '@"<i>product</i>"');
  await openAt(code, "dynamic.mlir", text, "%product =");
  await optimizeWith(code, { budget: 2, input: "48x32, 32x64, 48x64" });
  await code.titleButton("Discard").click();
  await code.webview.getByRole("heading", { name: "<i>product</i>" }).waitFor();
  assert.match(await code.webview.locator("pre").textContent(), /%a: 48x32/);
  await code.webview.getByText("Open Diff").click();
  await code.titleButton("Discard").click();
  await code.webview.getByText("Save Recipe...").click();
  await code.acceptFileDialog("dynamic.recipe.json");
  await code.expectText(/"steps"/);
  assert.equal(readFileSync(path.join(code.folder, "dynamic.mlir"), "utf8"), text);
});

scenario("says so if it assumes that the arguments do not alias", async (code) => {
  const buffer = "memref<64x64xf32>";
  const text = `func.func @matmul(%a: ${buffer}, %b: ${buffer}, %c: ${buffer}) {
  linalg.matmul ins(%a, %b : ${buffer}, ${buffer}) outs(%c : ${buffer})
  return
}
`;
  await openAt(code, "buffers.mlir", text, "linalg.matmul");
  await optimizeWith(code, { budget: 0, aliasing: "do not alias" });
  await code.webview.getByRole("heading", { name: /unmeasured.*, assuming that the arguments do not alias/ }).waitFor();
  await code.titleButton("Discard").click();
});

scenario("says that nothing is faster", async (code) => {
  const text = "func.func @same(%x: f32) -> f32 {\n  return %x : f32\n}\n";
  await openAt(code, "same.mlir", text, "return");
  await code.chooseFromContextMenu("Optimize Function");
  await code.notification(/@same: .*nothing.* Nothing was changed/);
  await code.expectText(text);
});
