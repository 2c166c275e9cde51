// Runs a recipe file, and writes one from the applied steps.

import * as path from "node:path";
import * as vscode from "vscode";
import { applyChange, editsOf } from "./change";
import { activeEditor, cursor } from "./cursor";
import { lastApplied } from "./history";
import { answerOf, assuming, Refusal, withoutIcons } from "./messages";
import { runRecipeRequest } from "./protocol";
import { Connection } from "./server";

async function pickRecipe(): Promise<vscode.Uri> {
  const found = await vscode.workspace.findFiles("**/*.recipe.json");
  const items = found.map((uri) => ({ label: withoutIcons(vscode.workspace.asRelativePath(uri)), uri }));
  items.sort((a, b) => a.label.localeCompare(b.label));
  const browse = { label: "Browse...", uri: undefined };
  const { uri } = await answerOf(vscode.window.showQuickPick([...items, browse], { title: "Run Recipe" }));
  return uri ?? answerOf(vscode.window.showOpenDialog({ filters: { Recipes: ["json"] } }).then((uris) => uris?.[0]));
}

export async function runRecipe(connection: Connection): Promise<void> {
  const { document } = activeEditor();
  const { textDocument } = cursor(connection);
  const file = await vscode.workspace.openTextDocument(await pickRecipe());
  const title = path.basename(file.uri.path);
  let recipe: { steps: unknown[] };
  try {
    recipe = JSON.parse(file.getText()) as typeof recipe;
  } catch (error) {
    throw new Refusal(`${title}: ${(error as SyntaxError).message}`);
  }

  const { edit, guarantee, steps } = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title: "Running the recipe", cancellable: true },
    (_progress, token) => connection.client.sendRequest(runRecipeRequest, { textDocument, recipe }, token),
  );
  const edits = editsOf(edit);
  if (edits.length === 0) throw new Refusal(`${title} changes nothing in this document.`);
  const { version } = textDocument;
  const summary = `Ran ${title}${assuming(steps.map(({ assumption }) => assumption))}`;
  await applyChange({ document, version, edits, title, summary, guarantee, handles: [], steps: recipe.steps });
}

export async function saveRecipe(): Promise<void> {
  const { document } = activeEditor();
  const { steps } = lastApplied(document);
  const { dir, name } = path.parse(document.uri.path);
  const defaultUri = document.isUntitled ? undefined : document.uri.with({ path: `${dir}/${name}.recipe.json` });
  const uri = await answerOf(vscode.window.showSaveDialog({ defaultUri, title: "Save Applied Steps as Recipe" }));
  await vscode.workspace.fs.writeFile(uri, Buffer.from(`${JSON.stringify({ steps }, null, 2)}\n`));
  await vscode.window.showTextDocument(uri, { preview: false });
}
