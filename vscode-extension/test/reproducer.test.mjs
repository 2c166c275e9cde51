// Formatting, and a reproducer in a new editor.

import { session } from "./session.mjs";

const scenario = session({});

const text = `func.func @main(%a: f32) -> f32 {
  %exp = math.exp %a : f32
  %log = math.log %exp : f32
  %abs = math.absf %log : f32
  return %a : f32
}
`;

scenario("formats a document", async (code) => {
  await code.create("flat.mlir", text.replaceAll("  ", ""));
  await code.status("check");
  await code.command("Format Document");
  await code.expectText(text);
});

scenario("extracts a reproducer into a new editor", async (code) => {
  await code.create("whole.mlir", text);
  await code.moveTo("math.absf");
  await code.command("MLIR: Extract Reproducer");
  await code.expectText(`func.func @main(%exp: f32) -> f32 {
  %log = math.log %exp : f32
  %abs = math.absf %log : f32
  return %abs : f32
}
`);
  await code.editor.locator('.monaco-editor[data-uri^="untitled:"]').waitFor();
  await code.saved("whole.mlir", text);
});
