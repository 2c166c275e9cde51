// What a failed check was matched against, in an editor beside the test.

import * as vscode from "vscode";
import { TestFailure } from "./test-protocol";

const scheme = "mlir-output";
const texts = new Map<string, string>();
const changes = new vscode.EventEmitter<vscode.Uri>();
const mark = vscode.window.createTextEditorDecorationType({
  isWholeLine: true,
  backgroundColor: new vscode.ThemeColor("editor.findMatchHighlightBackground"),
});

const outputOf = (test: vscode.Uri) => vscode.Uri.from({ scheme, path: `${test.path.replace(/\.\w+$/, "")} (output).mlir` });

const tabsOf = (uri: vscode.Uri) =>
  vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter(({ input }) => input instanceof vscode.TabInputText && input.uri.toString() === uri.toString());

export const registerOutput = () => [
  vscode.workspace.registerTextDocumentContentProvider(scheme, {
    onDidChange: changes.event,
    provideTextDocumentContent: (uri) => texts.get(uri.toString()),
  }),
  vscode.workspace.onDidCloseTextDocument(({ uri }) => texts.delete(uri.toString())),
];

/** Without a failed check, it closes the output of an earlier run. */
export async function showOutput(test: vscode.Uri, failures: TestFailure[]): Promise<void> {
  const uri = outputOf(test);
  const { output, outputLine } = failures.find(({ output }) => output !== undefined) ?? {};
  if (output === undefined) return void (await vscode.window.tabGroups.close(tabsOf(uri)));

  const previous = texts.get(uri.toString());
  texts.set(uri.toString(), output);
  if (previous !== undefined && previous !== output) await reload(uri);
  const viewColumn = tabsOf(uri)[0]?.group.viewColumn ?? vscode.ViewColumn.Beside;
  const editor = await vscode.window.showTextDocument(uri, { viewColumn, preserveFocus: true, preview: true });
  const lines = failures.flatMap((it) => (it.output === output && it.outputLine !== undefined ? it.outputLine : []));
  const rangeOf = (line: number) => new vscode.Range(line, 0, line, 0);
  editor.setDecorations(mark, lines.map(rangeOf));
  editor.revealRange(rangeOf(outputLine ?? 0), vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}

/** Marks that are set before the new text is there would move with it. */
function reload(uri: vscode.Uri): Promise<void> {
  const patienceMs = 1000;
  return new Promise((resolve) => {
    const done = () => resolve(void listener.dispose());
    const listener = vscode.workspace.onDidChangeTextDocument(({ document }) => document.uri.toString() === uri.toString() && done());
    setTimeout(done, patienceMs);
    changes.fire(uri);
  });
}
