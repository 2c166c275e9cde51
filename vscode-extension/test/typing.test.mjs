// Typing with suggestions on, as VS Code has them by default.

import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import { session } from "./session.mjs";
import { eventually } from "./workbench.mjs";

const scenario = session({});

/** Long enough for suggestions to open, so that the next key could accept one. */
const pauseMs = 150;

/** Types as a person does, who leaves indentation and the closing of a region to the editor. */
async function type(code, text) {
  for (const [index, line] of text.split("\n").entries()) {
    const closesRegion = line.trim().startsWith("}");
    if (closesRegion) {
      await code.press("ArrowDown");
      await code.press("End");
    } else if (index > 0) {
      await code.press("Enter");
    }
    // A label stands to the left of its block.
    if (line.startsWith("^")) await code.press("Shift+Tab");
    else if (text.split("\n")[index - 1]?.startsWith("^")) await code.press("Tab");
    for (const word of line.trim().slice(Number(closesRegion)).match(/\w+|\W/gu) ?? []) {
      await code.page.keyboard.type(word);
      if (/[\w%^#!.]/.test(word)) await delay(pauseMs);
    }
  }
}

/** The indented body tells VS Code to indent by two. */
const start = "func.func @first(%index_of: index) {\n  return\n}\n";

const functions = {
  "results, loops and types that end a line": `func.func @dot(%acc: f32, %bias: f32, %n: index) -> f32 {
  %c1 = arith.constant 1 : index
  // Like arith.addf, on %acc.
  %new:2 = scf.for %i = %c1 to %n step %c1 iter_args(%a = %acc, %b = %bias) -> (f32, f32) {
    %x, %y = arith.mulsi_extended %i, %n : index
    scf.yield %b, %a : f32, f32
  }
  return %new#1 : f32
}`,
  "aliases, attributes, strings and blocks": `#map = affine_map<(d0) -> (d0)>
!int = i32
func.func @pick(%flag: i1, %value: !int) attributes {note = "arith.c %f", m = #map} {
  cf.cond_br %flag, ^bb10(%value : !int), ^bb1
^bb10(%v: !int):
  %f = "arith.constant"() {value = 1.5 : f16} : () -> f16
  cf.br ^bb1
^bb1:
  return
}`,
};

for (const [index, [name, text]] of Object.entries(functions).entries())
  scenario(`types ${name}`, async (code) => {
    await code.create(`typed${index}.mlir`, start);
    await code.status("check");
    await code.press("Control+End");
    await type(code, text);
    await code.expectText(start + text);
  });

scenario("suggests ops after a dialect, and filters values", async (code) => {
  const rows = code.page.locator(".suggest-widget.visible .monaco-list-row .label-name");
  const expectFirst = (label) => eventually(async () => assert.equal((await rows.allInnerTexts())[0], label));
  await code.create("suggested.mlir", start);
  await code.press("Control+End");
  await type(code, "func.func @f(%acc: f32, %zero: f32) {\n%sum = arith.");
  await expectFirst("addf");
  await type(code, "mulf");
  await code.page.keyboard.type(" %acc, %ze");
  await expectFirst("%zero");
  await code.press("Tab");
  await code.page.keyboard.type(" : ind");
  await expectFirst("index");
  await code.press("Enter");
  await code.expectText(/%sum = arith\.mulf %acc, %zero : ind\n *\n}$/);
});
