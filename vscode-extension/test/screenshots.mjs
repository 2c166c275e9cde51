// Retakes the images in docs/images. Run by `./dev screenshots`.

import { readFile } from "node:fs/promises";
import path from "node:path";
import { CodeServer, folderName, inputs, root, toyOpt } from "./code-server.mjs";

const codeServer = new CodeServer();
try {
  const code = await codeServer.start({
    settings: {
      "breadcrumbs.enabled": false,
      "editor.minimap.enabled": false,
      "editor.stickyScroll.enabled": false,
      "editor.occurrencesHighlight": "off",
      "editor.guides.indentation": false,
      "editor.matchBrackets": "never",
      "editor.hover.above": false,
      "diffEditor.useInlineViewWhenSpaceIsLimited": false,
      "window.autoDetectColorScheme": true,
    },
    files: { "bin/toy-opt": toyOpt, ".vscode/settings.json": '{"mlir-assist.tools": ["bin"]}' },
    view: { viewport: { width: 1000, height: 680 }, deviceScaleFactor: 1.5, colorScheme: "dark" },
  });
  const take = async (name, part = code.page.locator(".part.editor"), scale = "device") => {
    const clip = await part.boundingBox();
    await code.screenshot(path.join(root, "docs/images", name), { clip, scale });
  };
  await code.command("View: Toggle Primary Side Bar Visibility");

  await code.open("dense.mlir");
  await code.status("check");
  await code.moveTo("linalg.generic {indexing_maps = [#id, #id]");
  await code.showHover("Open diff");
  await take("hover.png");
  await code.press("Escape");

  await code.page.setViewportSize({ width: 1600, height: 720 });
  await code.create("total.mlir", (await readFile(path.join(inputs, "sum.mlir"), "utf8")).replace(/: Σ.*/, "."));
  await code.moveTo("scf.for");
  await code.command("MLIR: Preview Transformation...");
  await code.prompt("Preview Transformation");
  await code.pick("Unroll by 4");
  await code.editor.locator(".line-insert").first().waitFor();
  await code.titleButton("Apply").waitFor();
  await take("preview.png");
  await code.titleButton("Discard").click();

  await code.page.setViewportSize({ width: 1500, height: 440 });
  await code.command("View: Close All Editors");
  await code.open("fold.mlir");
  await code.lens("Run test").click();
  await code.page.locator('.monaco-editor[data-uri^="mlir-output:"] .view-line').first().waitFor();
  await code.editor.locator(".test-error-content-widget").waitFor();
  await take("test.png");

  await code.page.setViewportSize({ width: 1200, height: 720 });
  await code.command("View: Close All Editors");
  const matmul = await readFile(path.join(root, "examples/kernels/matmul.mlir"), "utf8");
  await code.create("matmul.mlir", matmul.replaceAll("1024", "256"));
  await code.command("MLIR: Optimize Function");
  await code.editor.locator(".line-insert").first().waitFor();
  await code.webview.getByText("Save Recipe...").waitFor();
  await code.page.locator(".notification-toast").waitFor({ state: "hidden" });
  await take("optimize.png", code.page.locator(".editor-group-container").last(), "css");

  await code.page.setViewportSize({ width: 1500, height: 560 });
  await code.command("View: Close All Editors");
  await code.open("total.mlir");
  await code.command("MLIR: Trace Pipeline...");
  await code.prompt("Trace Pipeline");
  await code.answer("--inline --cse --canonicalize --convert-scf-to-cf --symbol-dce --convert-arith-to-llvm --convert-cf-to-llvm");
  await code.passes.filter({ hasText: "convert-scf-to-cf" }).click();
  await code.tab.filter({ hasText: "convert-scf-to-cf" }).waitFor();
  await code.editor.locator(".line-insert").first().waitFor();
  await code.page.locator(".pane-header", { hasText: folderName }).click();
  await code.page.locator(".notification-toast").waitFor({ state: "hidden" });
  await take("trace.png", code.page.locator(".monaco-workbench"), "css");
} finally {
  await codeServer.stop();
}
