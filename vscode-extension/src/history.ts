// The changes that were applied to each open document, less those that were undone.

import * as vscode from "vscode";
import type { Change } from "./change";
import { Refusal } from "./messages";
import { Versions } from "./protocol";

/** `steps` start with those of the changes that led up to this one. */
type Applied = Versions & { steps: unknown[] };

interface History {
  last?: Applied;
  /** Undo, redo and revert are recognized by the text that they restore. */
  byText: Map<string, Applied | undefined>;
}

const histories = new WeakMap<vscode.TextDocument, History>();

export async function record({ document, steps, guarantee }: Change, edit: () => Promise<void>) {
  const { last: previous, byText }: History = histories.get(document) ?? { byText: new Map() };
  const before = document.getText();
  await edit();
  const last = { before, after: document.getText(), guarantee, steps: [...(previous?.steps ?? []), ...steps] };
  histories.set(document, { last, byText: byText.set(before, previous).set(last.after, last) });
}

export function followUndo({ document }: vscode.TextDocumentChangeEvent): void {
  const history = histories.get(document);
  if (history?.byText.has(document.getText())) history.last = history.byText.get(document.getText());
}

export function lastApplied(document: vscode.TextDocument): Applied {
  const last = histories.get(document)?.last;
  if (!last) throw new Refusal("No transformation has been applied to this document.");
  return last;
}
