// FileCheck's directives and the comments of --verify-diagnostics.

import assert from "node:assert/strict";
import { session } from "./session.mjs";
import { eventually } from "./workbench.mjs";

const scenario = session({});

const text = `// RUN: mlir-opt %s -split-input-file -verify-diagnostics | FileCheck %s

// CHECK-LABEL: func.func @square
// CHECK-SAME: (%[[X:[a-z0-9]+]]: f32) -> {{f32|f64}}
func.func @square(%x: f32) -> f32 {
  // CHECK: %[[PRODUCT:.*]] = arith.mulf %[[X]], %[[X]]
  %product = arith.mulf %x, %x : f32
  // CHECK-NXT: return %[[PRODUCT]]
  return %product : f32
}

// -----

func.func @wrong(%a: i32) -> f32 {
  // expected-error@+1 {{some other text}}
  return %a : i32
}
`;

async function quickFix(code, title) {
  await eventually(async () => {
    if ((await code.menuRows.count()) === 0) await code.press("Control+.");
    await code.menuRows.getByText(title).waitFor({ timeout: 2000 });
  });
  await code.press("Enter");
}

function expectColoured(code) {
  const colourOf = (word) =>
    code.editor
      .locator(".view-line span span", { hasText: word })
      .first()
      .evaluate((span) => globalThis.getComputedStyle(span).color);
  return eventually(async () => {
    const colours = await Promise.all(["//", "CHECK-SAME:", "PRODUCT", "f32|f64"].map(colourOf));
    assert.equal(new Set(colours).size, colours.length);
  });
}

scenario("colours directives, and renames a variable", async (code) => {
  await code.create("variables.mlir", text);
  await expectColoured(code);
  await code.moveTo("X]], ");
  await code.press("F12");
  await code.expectCursorOn("X:[a-z");
  await code.press("F2");
  const box = code.editor.locator(".rename-input:visible");
  await eventually(async () => assert.equal(await box.inputValue(), "X"));
  await box.fill("INPUT");
  await code.press("Enter");
  await code.expectText(text.replaceAll("[[X", "[[INPUT"));
});

scenario("mends a directive and an expectation", async (code) => {
  await code.create("slips.mlir", text);
  await code.moveTo("CHECK-NXT");
  await quickFix(code, "Change to CHECK-NEXT:");
  await code.expectText(text.replace("NXT", "NEXT"));
  await code.moveTo("expected-error");
  await code.showHover("was not produced");
  await code.shoot("directives");
  await code.press("Escape");
  await quickFix(code, "Expect the message that MLIR gives");
  await code.expectText(/expected-error@\+1 {{type of return operand 0/);
  await eventually(async () => assert.equal(await code.editor.locator("[class*=squiggly-]").count(), 0));
});
