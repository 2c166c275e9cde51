// A transform script, run up to the cursor: its messages, and beside it the payload's diff with the handles' ops.

import * as path from "node:path";
import * as vscode from "vscode";
import { Client } from "./client";
import { activeEditor, cursor } from "./cursor";
import { answerOf, outdated, withoutIcons } from "./messages";
import { runScriptRequest, ScriptRun } from "./protocol";

const scheme = "mlir-script";

const messages = vscode.languages.createDiagnosticCollection("transform script");
const mark = vscode.window.createTextEditorDecorationType({
  backgroundColor: new vscode.ThemeColor("editor.findMatchHighlightBackground"),
  overviewRulerColor: new vscode.ThemeColor("editorOverviewRuler.findMatchForeground"),
  before: { color: new vscode.ThemeColor("textLink.foreground"), fontWeight: "bold", margin: "0 0.5em 0 0" },
});

/** For the scripts that have none of their own. */
const payloads = new WeakMap<vscode.TextDocument, vscode.Uri>();
/** By the query of the URIs of both sides. */
const diffs = new Map<string, { before: string; after: string; marks: vscode.DecorationOptions[] }>();
let runCount = 0;

async function pickPayload(script: vscode.TextDocument): Promise<vscode.Uri> {
  const open = vscode.workspace.textDocuments.filter(({ languageId, uri }) => languageId === "mlir" && ["file", "untitled"].includes(uri.scheme));
  const uris = [...open.map(({ uri }) => uri), ...(await vscode.workspace.findFiles("**/*.mlir", undefined, 10_000))];
  const byName = new Map(uris.map((uri) => [uri.toString(), uri]));
  byName.delete(script.uri.toString());
  const items = [...byName.values()].map((uri) => ({ label: withoutIcons(vscode.workspace.asRelativePath(uri)), uri }));
  const { uri } = await answerOf(vscode.window.showQuickPick(items, { title: "Payload", placeHolder: "The file to run the script on" }));
  payloads.set(script, uri);
  return uri;
}

function showMarks(): void {
  for (const editor of vscode.window.visibleTextEditors) {
    const { uri } = editor.document;
    if (uri.scheme === scheme && uri.fragment === "after") editor.setDecorations(mark, diffs.get(uri.query)?.marks ?? []);
  }
}

async function showDiff(client: Client, payload: vscode.TextDocument, before: string, after: string, { handles }: ScriptRun) {
  // Handles nest, so each op is marked on its first line only.
  const marks = handles.flatMap(({ name, ranges }) =>
    ranges.map(({ start, end }) => ({
      range: client.protocol2CodeConverter.asRange({ start, end: end.line > start.line ? { line: start.line, character: 1e9 } : end }),
      renderOptions: { before: { contentText: `${name} ▸` } },
    })),
  );
  const query = String(++runCount);
  diffs.set(query, { before, after, marks });
  const name = `${path.parse(payload.uri.path).name}.mlir`;
  const side = (fragment: string) => vscode.Uri.from({ scheme, path: name, query, fragment });
  const start = marks[0]?.range.start;
  const options = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true, preview: true, selection: start && new vscode.Range(start, start) };
  await vscode.commands.executeCommand("vscode.diff", side("before"), side("after"), `${name} (payload)`, options);
  showMarks();
}

async function showMessages({ protocol2CodeConverter: convert }: Client, run: ScriptRun): Promise<void> {
  const diagnostics = await convert.asDiagnostics(run.messages.map(({ diagnostic }) => diagnostic));
  messages.clear();
  messages.set(run.messages.map(({ uri }, index) => [convert.asUri(uri), diagnostics.slice(index, index + 1)]));
}

export async function runScript(client: Client, payloadIs: "remembered" | "asked"): Promise<void> {
  const editor = activeEditor();
  const script = editor.document;
  const here = cursor(client);
  const uri = payloadIs === "asked" ? await pickPayload(script) : payloads.get(script);
  const payload = uri ? await vscode.workspace.openTextDocument(uri) : script;
  const before = payload.getText();
  const other = uri && { uri: client.code2ProtocolConverter.asUri(uri), text: before };
  const reply = client.sendRequest(runScriptRequest, { ...here, payload: other });
  vscode.window.setStatusBarMessage("$(loading~spin) Running the script", Promise.allSettled([reply]));
  const run = await reply;
  if (run.lacksPayload) return runScript(client, "asked");
  if (script.version !== here.textDocument.version) throw outdated();
  await showMessages(client, run);
  vscode.window.setStatusBarMessage(withoutIcons(run.summary), 10_000);
  if (run.text !== undefined) return showDiff(client, payload, before, run.text, run);

  const error = messages.get(script.uri)?.find(({ severity }) => severity === vscode.DiagnosticSeverity.Error);
  if (!error) return;
  editor.selection = new vscode.Selection(error.range.start, error.range.start);
  editor.revealRange(error.range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  // Unlike a hover, the panel has the notes in view, and waits for the diagnostics to arrive.
  await vscode.commands.executeCommand("workbench.panel.markers.view.focus");
  await vscode.window.showTextDocument(script, editor.viewColumn);
}

export function trackScripts(): vscode.Disposable[] {
  const provideTextDocumentContent = ({ query, fragment }: vscode.Uri) => diffs.get(query)?.[fragment === "before" ? "before" : "after"];
  return [
    messages,
    vscode.workspace.registerTextDocumentContentProvider(scheme, { provideTextDocumentContent }),
    vscode.window.onDidChangeVisibleTextEditors(showMarks),
    // They are about the text that was run.
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => contentChanges.length > 0 && messages.delete(document.uri)),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => (uri.scheme === scheme ? diffs.delete(uri.query) : messages.delete(uri))),
  ];
}
