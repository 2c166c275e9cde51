// Updating a test's checks, through the diff editor.

import assert from "node:assert/strict";
import { toyOpt } from "./code-server.mjs";
import { session } from "./session.mjs";

const scenario = session({ files: { "bin/toy-opt": toyOpt, ".vscode/settings.json": JSON.stringify({ "mlir-assist.tools": ["bin"] }) } });

const test = (square, two) => `// RUN: toy-opt %s --canonicalize | FileCheck %s

// Adding zero changes nothing.
${square}
func.func @square(%side: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %same = arith.addi %side, %zero : i32
  %area = arith.muli %same, %same : i32
  return %area : i32
}

${two}
func.func @two() -> i32 {
  %one = arith.constant 1 : i32
  %sum = arith.addi %one, %one : i32
  return %sum : i32
}
`;
const oldSquare = "// CHECK-LABEL: @square\n// CHECK: arith.addi";
const newSquare = `// CHECK-LABEL: func.func @square(
// CHECK-SAME:      %[[SIDE:.+]]: i32) -> i32 {
// CHECK-NEXT:    %[[AREA:.+]] = arith.muli %[[SIDE]], %[[SIDE]] : i32
// CHECK-NEXT:    return %[[AREA]] : i32
// CHECK-NEXT:  }`;
const oldTwo = "// CHECK-LABEL: @two\n// CHECK: arith.constant 1";

scenario("previews and applies the checks of each function", async (code) => {
  await code.create("fold.mlir", test(oldSquare, oldTwo));
  await code.status("check");
  await code.moveTo("arith.muli");
  await code.command("MLIR: Update Checks of Function");
  await code.expectText(/CHECK-NEXT: +return %\[\[AREA\]\]/, code.editor.locator(".editor.modified"));
  assert.equal(await code.titleButton("Check and Time").count(), 0);
  await code.shoot("update-preview");
  await code.titleButton("Apply").click();
  await code.expectText(test(newSquare, oldTwo));
  await code.shoot("update-applied");

  await code.lens("Update checks").last().click();
  await code.titleButton("Apply").click();
  await code.expectText(/%\[\[SUM:\.\+\]\] = arith.constant 2 : i32/);
  await code.command("MLIR: Update Checks of File");
  await code.notification("The checks of the file are up to date");
});

scenario("says why it cannot update", async (code) => {
  await code.create("twice.mlir", `// RUN: toy-opt %s | FileCheck %s\n${test(oldSquare, oldTwo)}`);
  await code.command("MLIR: Update Checks of File");
  await code.notification("read different output for @square");
  await code.shoot("update-refused");
});
