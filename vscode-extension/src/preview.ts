// A change in the diff editor, until it is applied or discarded.

import * as path from "node:path";
import * as vscode from "vscode";
import { TextDocument } from "vscode-languageserver-textdocument";
import { applyChange, Change, isOutdated } from "./change";
import { Check } from "./compare";
import { outdated, Refusal } from "./messages";

interface Options {
  viewColumn?: vscode.ViewColumn;
  /** Takes the place of the refusal to apply an edit of an older text. */
  whenOutdated?: () => Promise<void>;
}

type Preview = Check & Pick<Options, "whenOutdated"> & { change: Change };

export const scheme = "mlir-preview";

/** By the query of the URIs of both sides. */
const previews = new Map<string, Preview>();
let previewCount = 0;

export const provider: vscode.TextDocumentContentProvider = {
  provideTextDocumentContent: (uri) => previews.get(uri.query)?.[uri.fragment === "before" ? "before" : "after"],
};

export async function show(change: Change, { viewColumn, whenOutdated }: Options = {}): Promise<void> {
  if (change.document.version !== change.version) throw outdated();
  const before = change.document.getText();
  const after = TextDocument.applyEdits(TextDocument.create("", "mlir", 0, before), change.edits);
  const query = String(++previewCount);
  const { document, guarantee } = change;
  previews.set(query, { change, before, after, guarantee: guarantee ? [guarantee] : [], document, basis: before, whenOutdated });

  // The extension picks the language, and an untitled document has none.
  // By the folder, package.json tells a preview that has nothing to check and time.
  const name = `${guarantee ? "" : "/comments/"}${path.parse(document.uri.path).name}.mlir`;
  const side = (fragment: string) => vscode.Uri.from({ scheme, path: name, query, fragment });
  // As a preview tab, it could replace that of the document itself.
  await vscode.commands.executeCommand("vscode.diff", side("before"), side("after"), change.title, { preview: false, viewColumn });
}

export function active(): Preview & { tab: vscode.Tab } {
  const tab = vscode.window.tabGroups.activeTabGroup.activeTab;
  const uri = tab?.input instanceof vscode.TabInputTextDiff ? tab.input.modified : undefined;
  const preview = uri?.scheme === scheme && previews.get(uri.query);
  if (!tab || !preview) throw new Refusal("No preview is open.");
  return { ...preview, tab };
}

export const close = () => vscode.window.tabGroups.close(active().tab);

export async function apply(): Promise<void> {
  const { change, whenOutdated } = active();
  await close();
  await (whenOutdated && isOutdated(change) ? whenOutdated() : applyChange(change));
}

export function forget({ uri }: vscode.TextDocument): void {
  if (uri.scheme === scheme) previews.delete(uri.query);
}
