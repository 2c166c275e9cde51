// What applies at the cursor and what does not, as quick picks.

import * as vscode from "vscode";
import { answerOf, Refusal, withoutIcons, withoutLinks } from "./messages";
import { askForOptions, askingTitle, promptsOf } from "./options";
import { Action, Cursor, listRequest, TransformParams } from "./protocol";
import { Connection, editableMlir } from "./server";

export function activeEditor(): vscode.TextEditor {
  const editor = vscode.window.activeTextEditor;
  if (!editor || !vscode.languages.match(editableMlir, editor.document)) throw new Refusal("Open an MLIR file first.");
  return editor;
}

export function cursor({ client }: Connection): Cursor {
  const { document, selection } = activeEditor();
  return {
    textDocument: client.code2ProtocolConverter.asVersionedTextDocumentIdentifier(document),
    position: client.code2ProtocolConverter.asPosition(selection.start),
  };
}

export function actionNamed({ catalogue }: Connection, id: string): Action {
  const action = catalogue.find((action) => action.id === id);
  if (!action) throw new Refusal(`This server has no action "${id}".`);
  return action;
}

export async function pickTransformation(connection: Connection, title: string): Promise<TransformParams> {
  const here = cursor(connection);
  const entries = await connection.client.sendRequest(listRequest, here);
  const items: (vscode.QuickPickItem & { params: TransformParams; asking?: Action })[] = [];
  for (const { title, refusal, action, position, options } of entries)
    if (!refusal) items.push({ label: withoutIcons(title), params: { ...here, action, position, options } });

  // Other options may cure a refusal, and an action with a required one is in no menu.
  for (const action of connection.catalogue) {
    const entry = entries.find((entry) => entry.action === action.id);
    if (!promptsOf(action).some(({ required }) => entry ?? required)) continue;
    const params = { ...here, position: entry?.position ?? here.position, action: action.id, options: entry?.options };
    items.push({ label: askingTitle(action, params), params, asking: action });
  }
  if (items.length === 0) throw new Refusal("No transformation applies here. MLIR: Why Not Here? has the reasons.");

  const { params, asking } = await answerOf(vscode.window.showQuickPick(items, { title }));
  return asking ? askForOptions(asking, params) : params;
}

export async function explainRefusals(connection: Connection): Promise<void> {
  const entries = await connection.client.sendRequest(listRequest, cursor(connection));
  const item = (name: string, reason: string) => ({ label: withoutIcons(name), detail: withoutIcons(reason), reason });
  const separator = (label: string) => ({ label, kind: vscode.QuickPickItemKind.Separator, reason: "" });
  const unlisted = connection.catalogue.filter(
    ({ id, options }) => !entries.some(({ action }) => action === id) && !options.some(({ required }) => required),
  );
  const items = [
    separator("refused here"),
    ...entries.flatMap(({ title, refusal }) => (refusal ? [item(title, refusal)] : [])),
    separator("for other code"),
    ...unlisted.map(({ title, cursor }) => item(title, `Works on ${cursor}`)),
  ];
  const options = { title: "Why Not Here?", placeHolder: "Pick one to read the whole reason", matchOnDetail: true };
  const { reason } = await answerOf(vscode.window.showQuickPick(items, options));
  void vscode.window.showInformationMessage(withoutLinks(reason), "Close");
}
