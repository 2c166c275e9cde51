// The changes that were applied to each document, less those that were undone. They outlast the window.

import * as vscode from "vscode";
import type { Change } from "./change";
import { editableMlir } from "./client";
import { Refusal, showFailure } from "./messages";
import { Guarantee } from "./protocol";
import { digest, Storage } from "./storage";

/** `before` and `after` are the names of stored texts. */
type Applied = { before: string; after: string; step: unknown; guarantee: Guarantee };

interface Timeline {
  applied: Applied[];
  /** Those after this many have been undone. */
  count: number;
}

/** Changes in a row. */
export interface Span {
  before: string;
  after: string;
  steps: unknown[];
  guarantees: Guarantee[];
  /** Whether something else has changed the text, between them or since. */
  isEditedByHand: boolean;
}

const timelineFile = "timeline.json";

/** The length comes first, so that a keystroke seldom costs a digest. */
const nameOf = (text: string) => `${text.length}-${digest(text)}`;

let storage: Storage;
const timelines = new WeakMap<vscode.TextDocument, Timeline>();

function load({ uri }: vscode.TextDocument): Timeline {
  try {
    if (storage.has(uri, timelineFile)) return JSON.parse(storage.read(uri, timelineFile)) as Timeline;
  } catch (error) {
    const name = vscode.workspace.asRelativePath(uri);
    showFailure(new Refusal(`The steps applied to ${name} earlier cannot be read: ${(error as Error).message}`));
  }
  return { applied: [], count: 0 };
}

function timelineOf(document: vscode.TextDocument): Timeline {
  const timeline = timelines.get(document) ?? load(document);
  timelines.set(document, timeline);
  return timeline;
}

function store(document: vscode.TextDocument, timeline: Timeline): void {
  timelines.set(document, timeline);
  storage.write(document.uri, timelineFile, JSON.stringify(timeline));
}

/** Undo, redo and revert are recognized by the text that they restore. */
function follow(document: vscode.TextDocument): void {
  if (!vscode.languages.match(editableMlir, document)) return;
  const { applied, count } = timelineOf(document);
  if (applied.length === 0) return;
  const text = document.getText();
  const known = applied
    .flatMap(({ before, after }, index) => [{ name: before, count: index }, { name: after, count: index + 1 }])
    .filter(({ name }) => parseInt(name) === text.length)
    .sort((a, b) => Math.abs(a.count - count) - Math.abs(b.count - count));
  const wanted = known.length > 0 && nameOf(text);
  const found = known.find(({ name }) => name === wanted);
  if (found && found.count !== count) store(document, { applied, count: found.count });
}

function followRenames({ files }: vscode.FileWillRenameEvent): void {
  for (const { oldUri, newUri } of files) {
    const inside = vscode.workspace.textDocuments.map(({ uri }) => uri).filter(({ path }) => path.startsWith(`${oldUri.path}/`));
    for (const uri of [oldUri, ...inside]) storage.copy(uri, vscode.Uri.joinPath(newUri, uri.path.slice(oldUri.path.length)));
  }
}

export function track({ storageUri, globalStorageUri }: vscode.ExtensionContext): vscode.Disposable[] {
  storage = new Storage(vscode.Uri.joinPath(storageUri ?? globalStorageUri, "applied").fsPath);
  vscode.workspace.textDocuments.forEach(follow);
  return [
    vscode.workspace.onDidOpenTextDocument(follow),
    vscode.workspace.onDidChangeTextDocument(({ document }) => follow(document)),
    vscode.workspace.onWillRenameFiles(followRenames),
    vscode.workspace.onDidDeleteFiles(({ files }) => files.forEach((uri) => storage.remove(uri))),
    // The next untitled document gets the same name.
    vscode.workspace.onDidCloseTextDocument((document) => document.isUntitled && forget(document)),
  ];
}

export async function record({ document, step, guarantee }: Change, edit: () => Promise<void>): Promise<void> {
  if (!guarantee) return edit();
  const keep = (text: string) => {
    const name = nameOf(text);
    if (!storage.has(document.uri, name)) storage.write(document.uri, name, text);
    return name;
  };
  const { applied, count } = timelineOf(document);
  const before = document.getText();
  await edit();
  const last = { before: keep(before), after: keep(document.getText()), step, guarantee };
  store(document, { applied: [...applied.slice(0, count), last], count: count + 1 });
}

export function forget(document: vscode.TextDocument): void {
  timelines.delete(document);
  storage.remove(document.uri);
}

export function spanOf(document: vscode.TextDocument, which: "all" | "last"): Span {
  const { applied, count } = timelineOf(document);
  const changes = applied.slice(0, count).slice(which === "last" ? -1 : 0);
  const [first, last] = [changes[0], changes.at(-1)];
  if (!first || !last) throw new Refusal("No transformation has been applied to this document.");
  return {
    before: storage.read(document.uri, first.before),
    after: storage.read(document.uri, last.after),
    steps: changes.map(({ step }) => step),
    guarantees: changes.map(({ guarantee }) => guarantee),
    isEditedByHand: changes.some(({ after }, index) => after !== (changes[index + 1]?.before ?? nameOf(document.getText()))),
  };
}
