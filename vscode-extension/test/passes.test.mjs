// Running passes from a prompt, and a transform script up to the cursor.

import assert from "node:assert/strict";
import { session } from "./session.mjs";
import { eventually } from "./workbench.mjs";

const scenario = session({});

const calls = `// RUN: mlir-opt %s --inline | FileCheck %s

func.func private @twice(%x: i32) -> i32 {
  %sum = arith.addi %x, %x : i32 // may wrap
  return %sum : i32
}

func.func @main(%n: i32) -> i32 {
  %r = call @twice(%n) : (i32) -> i32
  return %r : i32
}
`;

const payload = `func.func @f(%m: memref<4xf32>, %x: f32) {
  // Fill it.
  affine.for %i = 0 to 4 {
    affine.store %x, %m[%i] : memref<4xf32>
  }
  return
}
`;

const script = `!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %loop = transform.structured.match ops{["affine.for"]} in %root : (!op) -> !op
    transform.loop.unroll %loop {factor = 2} : !op
    %stores = transform.structured.match ops{["affine.store"]} in %root : (!op) -> !op
    transform.annotate %loop "stale" : !op
    transform.yield
  }
}
`;

scenario("starts from the RUN line's pipeline, and completes a pass", async (code) => {
  await code.create("calls.mlir", calls);
  await code.status("check");
  await code.moveTo("call @twice");
  await code.command("MLIR: Run Passes...");
  await code.prompt("pipeline");
  const input = code.quickInput.locator("input[type=text]");
  assert.equal(await input.inputValue(), "inline");
  await input.fill("inline,convert-func");
  await code.quickInput.locator(".monaco-list-row", { hasText: "Convert from the Func dialect to the LLVM" }).waitFor();
  await code.shoot("pass-prompt");
  await code.pick("convert-func-to-llvm", "inline,convert-func-to-l");
  await eventually(async () => assert.equal(await input.inputValue(), "inline,convert-func-to-llvm"));
  await code.page.keyboard.type(",cse");
  await code.quickInput.locator(".monaco-list-row.focused", { hasText: "to-llvm,cse" }).waitFor();
  await code.press("Enter");
  await code.expectText(/llvm.func @main\(%n: i32\) -> i32 {\n {2}%sum = arith.addi %n, %n : i32 \/\/ may wrap/);
});

scenario("completes a pass in a RUN line", async (code) => {
  await code.create("run.mlir", "// RUN: mlir-opt %s");
  await code.press("End");
  await code.page.keyboard.type(" --canon", { delay: 100 });
  await code.page.locator(".suggest-widget .focused", { hasText: "canonicalize" }).waitFor();
  await code.shoot("run-line");
  await code.press("Tab");
  await code.expectText("// RUN: mlir-opt %s --canonicalize");
});

scenario("runs a script up to the cursor, and shows its error", async (code) => {
  await code.create("payload.mlir", payload);
  await code.create("script.mlir", script);
  await code.moveTo("%stores");
  await code.command("MLIR: Run Script up to Cursor");
  await code.prompt("Payload");
  await code.pick("payload.mlir");
  const after = code.page.locator(".monaco-diff-editor .editor.modified");
  await code.expectText(/Fill it.\n {2}affine.for %i = 0 to 4 step 2/, after);
  await code.page.locator(".statusbar").getByText("%stores holds 2 ops").waitFor();
  await eventually(async () => assert.equal(await after.locator(".view-overlays [class*=TextEditorDecorationType]").count(), 2));
  await code.shoot("script-diff");

  await code.moveTo("transform.yield");
  await code.command("MLIR: Run Script up to Cursor");
  await code.panel.getByText("op uses a handle invalidated").waitFor();
  await code.panel.getByText("ancestor payload op").waitFor();
  await code.expectCursorOn("transform.annotate");
  await code.shoot("script-error");
  await code.saved("payload.mlir", payload);
});
