// Running lit tests: lenses, the Test Explorer, and the output beside a failed check.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { inputs, toyOpt } from "./code-server.mjs";
import { session } from "./session.mjs";
import { eventually } from "./workbench.mjs";

const chunks = await readFile(path.join(inputs, "fold.mlir"), "utf8");

const scenario = session({
  settings: { "files.autoSave": "off" },
  files: {
    ".vscode/settings.json": JSON.stringify({ "mlir-assist.tools": ["build/bin"] }),
    "build/bin/toy-opt": toyOpt,
    "test/lacks-tool.mlir": "// RUN: absent-opt %s\n",
    "test/passes.mlir": "// RUN: toy-opt %s\n",
  },
});

const row = (code, label) => code.page.locator(".test-explorer .monaco-list-row", { hasText: label });
const expectState = (code, label, state) => row(code, label).locator(`.codicon-testing-${state}-icon`).waitFor();
scenario("shows a chunk's failure on its check, with the output beside it", async (code) => {
  await code.open("fold.mlir");
  await code.command("Testing: Focus on Test Explorer View");
  await code.lens("Run chunk").nth(1).click();
  await code.editor.locator(".test-error-content-widget", { hasText: "expected string not found" }).waitFor();
  const output = code.page.locator('.monaco-editor[data-uri^="mlir-output:"]');
  await code.expectText(/^module \{\n {2}func.func @two.*\n.*arith.constant 2 : i32/, output);
  await code.shoot("failure");

  await code.moveTo("3 : i32");
  await code.press("Delete");
  await code.press("2");
  await code.lens("Run test").click();
  await output.waitFor({ state: "detached" });
  await code.saved("fold.mlir", chunks);
});

scenario("runs all tests from the Test Explorer", async (code) => {
  await code.command("Test: Run All Tests");
  await expectState(code, "test", "error");
  for (const folder of ["test", "fold.mlir"]) await row(code, folder).first().locator(".monaco-tl-twistie").click();
  await expectState(code, "passes.mlir", "passed");
  await expectState(code, "@two", "passed");
  await code.open("test/lacks-tool.mlir");
  await code.editor.locator(".test-error-content-widget", { hasText: "'absent-opt' was not found" }).waitFor();
  await code.shoot("explorer");
});

scenario("cancels a test", async (code, codeServer) => {
  await code.create("slow.mlir", "// RUN: sleep 1000\n");
  await code.lens("Run test").click();
  const sleeper = await eventually(async () => (await codeServer.descendant("sleep")) ?? assert.fail());
  await code.command("Test: Cancel Test Run");
  await eventually(() => assert.throws(() => process.kill(sleeper, 0)));
});
