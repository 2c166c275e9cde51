// The passes of a pipeline and of a dump, in the tree and the diff editor.

import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { root } from "./code-server.mjs";
import { session } from "./session.mjs";

const tool = '#!/bin/sh\nexec /usr/lib/llvm-22/bin/mlir-opt "$@" --convert-arith-to-llvm\n';
const scenario = session({
  files: { "bin/acme-opt": tool },
  settings: { "mlir-assist.tools": ["bin"], "diffEditor.useInlineViewWhenSpaceIsLimited": false },
});

const text = `// RUN: acme-opt %s --symbol-dce --sccp --cse
func.func @twice(%a: i32, %b: i32) -> i32 {
  %first = arith.addi %a, %b : i32
  %again = arith.addi %a, %b : i32
  %square = arith.muli %first, %again : i32
  return %square : i32
}
`;
const failedDump = await readFile(path.join(root, "tests/dumps/failed-dump.mlir"), "utf8");
const modified = (code) => code.editor.locator(".editor.modified");

scenario("traces the RUN line, and finds the pass that removed an op", async (code) => {
  await code.create("twice.mlir", text);
  await code.status("check");
  await code.command("MLIR: Trace Pipeline...");
  await code.prompt("Trace Pipeline");
  await code.answer("");
  await code.expectPasses([/^2 unchanged.*symbol-dce, sccp/s, /^cse.*-1 arith.addi/s]);
  await code.expectText(/%square = arith.muli %first, %first/, modified(code));
  await code.screenshot("/tmp/tr/s1.png");

  await code.editor.locator(".editor.original").getByText("%again").first().click();
  await code.command("MLIR: Find Passes That Touch This Op");
  await code.prompt("Passes that touch this arith.addi");
  assert.match(await code.rows("cse"), /removed it/);
  await code.screenshot("/tmp/tr/s2.png");
});

scenario("traces with the project's tool", async (code) => {
  await code.open("twice.mlir");
  await code.command("MLIR: Trace Pipeline with Project's Tool...");
  await code.prompt("Trace with Tool");
  await code.answer("");
  await code.prompt("Trace Pipeline");
  await code.answer("--cse");
  await code.passes.filter({ hasText: "convert-arith-to-llvm" }).click();
  await code.expectText(/%square = llvm.mul %first, %first/, modified(code));
  await code.screenshot("/tmp/tr/s3.png");
});

scenario("shows the failure in a dump, and finds an op by name", async (code) => {
  await code.create("failed.mlir", failedDump);
  await code.command("MLIR: Show Passes of Dump");
  await code.expectPasses([/^canonicalize/, /^one-shot-bufferize.*failed/s, /^op was not bufferized/]);
  await code.expectText(/memref.get_global/, modified(code));
  await code.screenshot("/tmp/tr/s4.png");
  await code.passes.last().click();
  await code.expectText(/^..\/fd.mlir:3:8: error: op was not bufferized\n {2}%r = /);

  await code.command("MLIR: Find Passes by Op Name...");
  await code.prompt("Find Passes by Op Name");
  await code.answer("memref");
  await code.prompt("Passes that touch memref");
  assert.match(await code.rows("one-shot"), /added 2/);
  await code.press("Escape");

  await code.passes.nth(1).hover();
  await code.passes.nth(1).getByRole("button", { name: "Go to Pass in Dump" }).click();
  await code.expectCursorOn("// -----// IR Dump After OneShot");
  await code.screenshot("/tmp/tr/s5.png");
});

scenario("reads a dump that is too large for an extension to see", async (code) => {
  const print = (pass, op) => `// -----// IR Dump After P (${pass}) //----- //\nmodule {\n  acme.${op}\n}\n\n`;
  const log = `${"A line of the tool's log. ".repeat(40)}\n`.repeat(55_000);
  await writeFile(path.join(code.folder, "large.log"), print("early", "old") + log + print("late", "new"));
  await code.command("MLIR: Open Dump...");
  await code.prompt("Open Dump");
  await code.quickInput.locator("input[type=text]").fill(path.join(code.folder, "large.log"));
  await code.acceptFileDialog("large.log");
  await code.expectPasses([/^early/, /^late/]);
  await code.expectText(/acme.new/, modified(code));
});
