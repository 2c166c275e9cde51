// What applies at the cursor and what does not, as quick picks.

import * as vscode from "vscode";
import { Client, editableMlir } from "./client";
import { answerOf, Refusal, withoutIcons, withoutLinks } from "./messages";
import { askForOptions, askingTitle, Question, questionsOf } from "./options";
import { Action, Cursor, listRequest, MenuEntry, TransformParams } from "./protocol";

export function activeEditor(): vscode.TextEditor {
  const editor = vscode.window.activeTextEditor;
  if (!editor || !vscode.languages.match(editableMlir, editor.document)) throw new Refusal("Open an MLIR file first.");
  return editor;
}

export function cursor({ code2ProtocolConverter }: Client): Cursor {
  const { document, selection } = activeEditor();
  return {
    textDocument: code2ProtocolConverter.asVersionedTextDocumentIdentifier(document),
    position: code2ProtocolConverter.asPosition(selection.start),
  };
}

export function actionNamed({ catalogue }: Client, id: string): Action {
  const action = catalogue.find((action) => action.id === id);
  if (!action) throw new Refusal(`This server has no action "${id}".`);
  return action;
}

type Entry = MenuEntry & { params: TransformParams };

async function entriesAtCursor(client: Client): Promise<Entry[]> {
  const here = cursor(client);
  const entries = await client.sendRequest(listRequest, { ...here, exhaustive: true });
  return entries.map((entry) => {
    const { action, position, options } = entry;
    return { ...entry, params: { ...here, action, position, options } };
  });
}

/** The action's first entry for the innermost op, which starts last. */
const nearest = (entries: Entry[], { id }: Action) =>
  entries
    .filter(({ action }) => action === id)
    .sort(({ position: a }, { position: b }) => b.line - a.line || b.character - a.character)[0];

const separator = (label: string) => ({ label, kind: vscode.QuickPickItemKind.Separator });

/** Asks for options only once it is known that the action applies. */
export async function prepareAction(client: Client, id: string): Promise<TransformParams> {
  const action = actionNamed(client, id);
  const entry = nearest(await entriesAtCursor(client), action);
  if (!entry) throw new Refusal(`${action.title} needs the cursor on ${action.cursor}.`);
  if (entry.refusal) throw new Refusal(entry.refusal);
  return askForOptions(questionsOf(action, entry.params, "main"));
}

type Choice = vscode.QuickPickItem & { params?: TransformParams; question?: Question };

export async function pickTransformation(client: Client, title: string): Promise<TransformParams> {
  const entries = await entriesAtCursor(client);
  const offered: Choice[] = [];
  const curable: Choice[] = [];
  for (const id of new Set(entries.map(({ action }) => action))) {
    const action = actionNamed(client, id);
    if (!action.options.some(({ required }) => required))
      for (const { action, title, refusal, params } of entries)
        if (action === id && !refusal) offered.push({ label: withoutIcons(title), params });

    const entry = nearest(entries, action);
    const question = entry && questionsOf(action, entry.params, "all");
    // The server has tried the numbers and the assumptions that could lift a refusal.
    const untried = question?.options.filter(({ type, assumption }) => !assumption && !(entry?.refusal && type === "integer"));
    if (!entry || !question || !untried?.length) continue;
    const choice = { label: withoutIcons(askingTitle(question)), question };
    if (entry.refusal) curable.push({ ...choice, detail: withoutIcons(entry.refusal) });
    else offered.push(choice);
  }
  if (offered.length + curable.length === 0)
    throw new Refusal("No transformation applies here. MLIR: Why Not Here? has the reasons.");

  const items: Choice[] = [...offered, separator("refused with the default options"), ...curable];
  const { params, question } = await answerOf(vscode.window.showQuickPick(items, { title }));
  return question ? askForOptions(question) : (params as TransformParams);
}

export async function explainRefusals(client: Client): Promise<void> {
  const entries = await entriesAtCursor(client);
  const item = (name: string, reason: string) => ({ label: withoutIcons(name), detail: withoutIcons(reason), reason });
  const unlisted = client.catalogue.filter(({ id }) => !entries.some(({ action }) => action === id));
  const items: (vscode.QuickPickItem & { reason?: string })[] = [
    separator("refused here"),
    ...entries.flatMap(({ title, refusal }) => (refusal ? [item(title, refusal)] : [])),
    separator("for other code"),
    ...unlisted.map(({ title, cursor }) => item(title, `Works on ${cursor}`)),
  ];
  const options = { title: "Why Not Here?", placeHolder: "Pick one to read the whole reason", matchOnDetail: true };
  const { reason = "" } = await answerOf(vscode.window.showQuickPick(items, options));
  void vscode.window.showInformationMessage(withoutLinks(reason), "Close");
}
