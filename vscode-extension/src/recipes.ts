// Runs a recipe file, and writes one from the applied steps.

import * as path from "node:path";
import * as vscode from "vscode";
import { applyChange, editsOf } from "./change";
import { Client } from "./client";
import { activeEditor, cursor } from "./cursor";
import { spanOf } from "./history";
import { answerOf, assuming, Refusal, withoutIcons, withoutLinks } from "./messages";
import { Cursor, runRecipeRequest, StepReport } from "./protocol";

const reports = vscode.window.createOutputChannel("MLIR Recipes");

async function pickRecipe(): Promise<vscode.Uri> {
  const found = await vscode.workspace.findFiles("**/*.recipe.json");
  const items = found.map((uri) => ({ label: withoutIcons(vscode.workspace.asRelativePath(uri)), uri }));
  items.sort((a, b) => a.label.localeCompare(b.label));
  const browse = { label: "Browse...", uri: undefined };
  const { uri } = await answerOf(vscode.window.showQuickPick([...items, browse], { title: "Run Recipe" }));
  return uri ?? answerOf(vscode.window.showOpenDialog({ filters: { Recipes: ["json"] } }).then((uris) => uris?.[0]));
}

/** Logs what each step did, and returns the lines on what was skipped. */
function report(title: string, steps: StepReport[]): string[] {
  const lines = steps.flatMap(({ action, applied, refused, unparsed }, index) => {
    const note = (isSkipped: boolean, text: string, line?: number) => ({
      isSkipped,
      text: `step ${index + 1} (${action})${line ? `, line ${line}` : ""}: ${text}`,
    });
    return [
      ...applied.map(({ line, summary }) => note(false, summary, line)),
      ...refused.map(({ line, reason }) => note(true, reason, line)),
      ...unparsed.map((error) => note(true, error)),
    ];
  });
  reports.replace([title, ...lines.map(({ isSkipped, text }) => `${isSkipped ? "Skipped" : "Applied"} ${text}`), ""].join("\n"));
  return lines.filter(({ isSkipped }) => isSkipped).map(({ text }) => text);
}

export const computeRecipe = (client: Client, textDocument: Cursor["textDocument"], recipe: unknown) =>
  vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title: "Running the recipe", cancellable: true },
    (_progress, token) => client.sendRequest(runRecipeRequest, { textDocument, recipe }, token),
  );

export async function runRecipe(client: Client): Promise<void> {
  const { document } = activeEditor();
  const { textDocument } = cursor(client);
  const file = await vscode.workspace.openTextDocument(await pickRecipe());
  const title = path.basename(file.uri.path);
  let recipe: { steps: unknown[] };
  try {
    recipe = JSON.parse(file.getText()) as typeof recipe;
  } catch (error) {
    throw new Refusal(`${title}: ${(error as SyntaxError).message}`);
  }

  const { edit, guarantee, steps } = await computeRecipe(client, textDocument, recipe);
  const edits = editsOf(edit);
  const summary =
    edits.length > 0
      ? `Ran ${title}${assuming(steps.map(({ assumption }) => assumption))}`
      : `${title} changes nothing in this document`;
  // As a recipe of its own, so that its lines and names go on meaning today's text.
  const step = { comment: title, steps: recipe.steps };
  const { version } = textDocument;
  if (edits.length > 0) await applyChange({ document, version, edits, title, summary, guarantee, handles: [], step });

  const [first, ...others] = report(title, steps);
  if (!first && edits.length > 0) return;
  const skipped = first ? ` Skipped ${first}${others.length > 0 ? `; and ${others.length} more` : ""}.` : "";
  const shown = vscode.window.showWarningMessage(withoutLinks(`${summary}.${skipped}`), "Show Report");
  void shown.then((chosen) => chosen && reports.show());
}

/** Asks where, suggesting a place beside `document`. */
export async function writeRecipe(document: vscode.TextDocument, recipe: { steps: unknown[] }, title: string): Promise<void> {
  const { dir, name } = path.parse(document.uri.path);
  const defaultUri = document.isUntitled ? undefined : document.uri.with({ path: `${dir}/${name}.recipe.json` });
  const uri = await answerOf(vscode.window.showSaveDialog({ defaultUri, title }));
  await vscode.workspace.fs.writeFile(uri, Buffer.from(`${JSON.stringify(recipe, null, 2)}\n`));
  await vscode.window.showTextDocument(uri, { preview: false });
}

export async function saveRecipe(): Promise<void> {
  const { document } = activeEditor();
  const { steps, isEditedByHand } = spanOf(document, "all");
  await writeRecipe(document, { steps }, "Save Applied Steps as Recipe");
  if (isEditedByHand)
    void vscode.window.showWarningMessage("The document was also edited by hand, which the recipe does not repeat.", "Close");
}
