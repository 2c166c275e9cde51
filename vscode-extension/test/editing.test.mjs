// Everyday editing in a half-typed file of an unknown dialect.

import assert from "node:assert/strict";
import { session } from "./session.mjs";
import { eventually } from "./workbench.mjs";

const scenario = session({});

const text = `acme.func @callee(%a: !acme.t) {
  acme.return
}
func.func @main(%input: f32) {
  %half = arith.addf %input,
  %loaded = acme.call @callee(%input) : f32
  %less = arith.cmpf olt, %loaded, %input : f32
  acme.use %lses
  return
}
`;

scenario("navigates, describes and renames", async (code) => {
  await code.create("names.mlir", text);
  await code.status("check");
  await code.moveTo("%loaded, ");
  await code.showHover("%loaded : f32");
  await code.press("Escape");
  await code.press("F12");
  await code.expectCursorOn("%loaded =");
  await code.press("ArrowRight"); // Highlights follow the user's moves, not a jump.
  await eventually(async () => assert.equal(await code.editor.locator("[class*=wordHighlight]").count(), 2));

  await code.moveTo("@callee(%input");
  await code.press("F2");
  const box = code.editor.locator(".rename-input:visible");
  await eventually(async () => assert.equal(await box.inputValue(), "@callee"));
  await box.fill("load");
  await code.press("Enter");
  await code.expectText(text.replaceAll("@callee", "@load"));
});

scenario("mends a misspelt name", async (code) => {
  await code.create("fix.mlir", text);
  await code.moveTo("%lses");
  await code.showHover("did you mean '%less'?");
  await code.press("Escape");
  await eventually(async () => {
    if ((await code.menuRows.count()) === 0) await code.press("Control+.");
    await code.menuRows.getByText("Change to %less").waitFor({ timeout: 2000 });
  });
  await code.press("Enter");
  await code.expectText(text.replace("%lses", "%less"));
});

scenario("lists symbols, folds, and keeps inlay hints off", async (code) => {
  await code.create("shape.mlir", text.replace("@main", "@only_here"));
  await code.quickAccess("@only", "only_here");
  await code.expectCursorOn("@only_here");
  await code.command("Fold All");
  await code.expectText(/^acme.func .*\n}\nfunc.func .*\n}\n$/);
  await code.command("Unfold All");
  await code.expectText(/%less = arith/);
  await code.page.keyboard.down("Control");
  await code.page.keyboard.down("Alt");
  await code.expectText(/%less: i1 = arith/);
  await code.page.keyboard.up("Alt");
  await code.page.keyboard.up("Control");
  await code.open("names.mlir");
  await code.quickAccess("#only_h", "only_here");
  await code.expectCursorOn("@only_here");
});
