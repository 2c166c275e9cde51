// The steps of a trace as a tree, with those that changed nothing folded away.

import * as vscode from "vscode";
import { Step } from "./trace-protocol";

export class Row extends vscode.TreeItem {
  parent?: Row;
  children: Row[] = [];
  step?: number;

  adopt(children: Row[], state: vscode.TreeItemCollapsibleState): this {
    for (const child of children) child.parent = this;
    return Object.assign(this, { children, collapsibleState: state });
  }
}

const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;

const icons = {
  changed: new vscode.ThemeIcon("diff-modified", new vscode.ThemeColor("gitDecoration.modifiedResourceForeground")),
  unchanged: new vscode.ThemeIcon("dash"),
  unknown: new vscode.ThemeIcon("file-code"),
  failed: new vscode.ThemeIcon("error", new vscode.ThemeColor("errorForeground")),
};

export const titleOf = ({ pass, anchor }: Step) => `${pass}${anchor ? ` on ${anchor}` : ""}`;

/** A path to the input would push the words out of view. */
const gistOf = (message: string) => message.replace(/\n.*/s, "").replace(/^.*?\berror: /, "");

function messageRow(message: string, step: number): Row {
  return Object.assign(new Row(gistOf(message)), {
    tooltip: new vscode.MarkdownString().appendCodeblock(message.replaceAll("```", "'''"), "text"),
    command: { title: "Show Message", command: "mlir-assist.showTraceMessage", arguments: [step] },
  });
}

function stepRow(step: Step, index: number, steps: Step[]): Row {
  const notes = { failed: "failed", unknown: "nothing to compare with", changed: step.summary, unchanged: undefined };
  const within = step.within === undefined ? undefined : `within ${steps[step.within]?.pass}`;
  const note = [notes[step.status], within].filter(Boolean).join(", ");
  const row = Object.assign(new Row(step.pass), {
    step: index,
    description: [step.anchor, note].filter(Boolean).join("  "),
    tooltip: `${index + 1}. ${titleOf(step)}${note && `: ${note}`}`,
    iconPath: icons[step.status],
    contextValue: step.line === undefined ? "step" : "dumpStep",
    command: { title: "Show Diff", command: "mlir-assist.showTraceStep", arguments: [index] },
  });
  return step.message ? row.adopt([messageRow(step.message, index)], step.status === "failed" ? Expanded : Collapsed) : row;
}

/** Neighbours with the same key. */
function runsOf<T>(items: T[], keyOf: (item: T) => unknown): [T, ...T[]][] {
  const runs: [T, ...T[]][] = [];
  for (const item of items) {
    const last = runs.at(-1);
    if (last && keyOf(last[0]) === keyOf(item)) last.push(item);
    else runs.push([item]);
  }
  return runs;
}

type Entry = { step: Step; row: Row };

const isQuiet = ({ step }: Entry) => step.status === "unchanged" && !step.message;

function folded(entries: Entry[]): Row[] {
  return runsOf(entries, isQuiet).flatMap((run) => {
    const rows = run.map(({ row }) => row);
    if (!isQuiet(run[0])) return rows;
    const description = [...new Set(run.map(({ step }) => step.pass))].slice(0, 20).join(", ");
    return Object.assign(new Row(`${run.length} unchanged`), { description }).adopt(rows, Collapsed);
  });
}

export class TraceTree implements vscode.TreeDataProvider<Row> {
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changes.event;
  private roots: Row[] = [];
  /** By the number of their steps. */
  rows: Row[] = [];

  show(steps: Step[]): void {
    const entries = steps.map((step, index) => ({ step, row: stepRow(step, index, steps) }));
    const chunks = runsOf(entries, ({ step }) => step.chunk);
    this.rows = entries.map(({ row }) => row);
    this.roots =
      chunks.length <= 1
        ? folded(entries)
        : chunks.map((chunk) => {
            const row = new Row(`Chunk at line ${(chunk[0].step.chunk ?? 0) + 1}`);
            return row.adopt(folded(chunk), chunk.every(isQuiet) ? Collapsed : Expanded);
          });
    this.changes.fire();
  }

  getTreeItem = (row: Row) => row;
  getChildren = (row?: Row) => row?.children ?? this.roots;
  getParent = (row: Row) => row.parent;
}
