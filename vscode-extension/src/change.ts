// An edit from the server: computing it, applying it and showing where it went.

import * as vscode from "vscode";
import * as lsp from "vscode-languageclient";
import { Client } from "./client";
import { actionNamed } from "./cursor";
import { record } from "./history";
import { outdated, withoutIcons } from "./messages";
import { Guarantee, TransformParams, transformRequest } from "./protocol";

export interface Change {
  document: vscode.TextDocument;
  /** The only version that the edits fit. */
  version: number;
  edits: lsp.TextEdit[];
  title: string;
  summary: string;
  /** Missing if only comments change. There is then nothing to compare, and no step to record. */
  guarantee?: Guarantee;
  /** In the edited text, the main one first. */
  handles: lsp.Range[];
  /** The recipe step that repeats it. */
  step?: unknown;
}

const highlightMs = 2000;
const highlight = vscode.window.createTextEditorDecorationType({
  backgroundColor: new vscode.ThemeColor("editor.symbolHighlightBackground"),
  isWholeLine: true,
});
let highlightTimer: NodeJS.Timeout | undefined;

const toRange = ({ start, end }: lsp.Range) => new vscode.Range(start.line, start.character, end.line, end.character);

export const isOutdated = ({ document, version }: Change) => document.isClosed || document.version !== version;

export function editsOf({ documentChanges = [] }: lsp.WorkspaceEdit): lsp.TextEdit[] {
  return documentChanges.flatMap((change) => ("edits" in change ? (change.edits as lsp.TextEdit[]) : []));
}

export async function computeChange(client: Client, params: TransformParams): Promise<Change> {
  const { uri, version } = params.textDocument;
  const document = vscode.workspace.textDocuments.find((open) => client.code2ProtocolConverter.asUri(open.uri) === uri);
  if (!document) throw outdated();
  const reply = client.sendRequest(transformRequest, params);
  vscode.window.setStatusBarMessage("$(loading~spin) Transforming", Promise.allSettled([reply]));
  const { edit, title, summary, guarantee, handles, step } = await reply;
  // The catalogue has the order, but numbered handles are not in it by name.
  const names = new Set([...actionNamed(client, params.action).handles, ...Object.keys(handles)]);
  const ranges = [...names].flatMap((name) => handles[name] ?? []);
  return { document, version, edits: editsOf(edit), title, summary, guarantee, handles: ranges, step };
}

export async function applyChange(change: Change): Promise<void> {
  const { document, edits } = change;
  if (document.isClosed) throw outdated();
  const editors = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors];
  const editor = editors.find((it) => it?.document === document) ?? (await vscode.window.showTextDocument(document));
  await record(change, async () => {
    // edit() is one undo step, and fails if a keystroke overtakes it.
    const applied =
      document.version === change.version &&
      (await editor.edit((builder) => edits.forEach((edit) => builder.replace(toRange(edit.range), edit.newText))));
    if (!applied) throw outdated();
  });
  // A hover outlives the text that it previews.
  void vscode.commands.executeCommand("editor.action.hideHover");
  vscode.window.setStatusBarMessage(withoutIcons(change.summary), 10_000);
  reveal(editor, change.handles.map(toRange));
}

function reveal(editor: vscode.TextEditor, handles: vscode.Range[]): void {
  const main = handles[0];
  if (!main) return;
  editor.selection = new vscode.Selection(main.start, main.start);
  editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  // Whole ops would merge into one block, since handles nest and adjoin.
  editor.setDecorations(highlight, handles.map(({ start }) => new vscode.Range(start, start)));
  clearTimeout(highlightTimer);
  highlightTimer = setTimeout(() => {
    for (const visible of vscode.window.visibleTextEditors) visible.setDecorations(highlight, []);
  }, highlightMs);
}
