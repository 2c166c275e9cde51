// The commands that make a trace, and those that show its diffs and search it.

import * as path from "node:path";
import * as vscode from "vscode";
import { Client } from "./client";
import { activeEditor } from "./cursor";
import { requireTrust, runJob } from "./job";
import { answerOf, Refusal, withoutIcons, withoutLinks } from "./messages";
import { OpQuery, Trace, traceDiffRequest, traceOpRequest, TraceParams, traceRequest } from "./trace-protocol";
import { Row, titleOf, TraceTree } from "./trace-tree";

const scheme = "mlir-trace";

type Shown = Trace & { uri: vscode.Uri; version?: number };

const versionOf = (uri: vscode.Uri) => vscode.workspace.textDocuments.find((it) => it.uri.toString() === uri.toString())?.version;

export class TraceView {
  private readonly tree = new TraceTree();
  private readonly view = vscode.window.createTreeView("mlir-assist.passes", { treeDataProvider: this.tree });
  /** Those of the open diffs and messages, by URI. */
  private readonly texts = new Map<string, string>();
  private asked?: { uri: vscode.Uri; params: TraceParams };
  private shown?: Shown;

  readonly disposables = [
    this.view,
    vscode.workspace.registerTextDocumentContentProvider(scheme, {
      provideTextDocumentContent: (uri) => this.texts.get(uri.toString()),
    }),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => this.texts.delete(uri.toString())),
  ];

  async tracePipeline(client: Client, passes: "built-in" | "tool"): Promise<void> {
    if (passes === "tool") requireTrust("Tracing with the project's tool");
    const { document, selection } = activeEditor();
    const previous = this.paramsFor(document.uri);
    const ask = (title: string, prompt: string, value?: string) =>
      answerOf(vscode.window.showInputBox({ title, prompt, value, placeHolder: "As in the RUN line" }));
    const tool = passes === "tool" ? await ask("Trace with Tool", "The name or path of an opt tool", previous.tool) : undefined;
    const pipeline = await ask("Trace Pipeline", "Flags such as --inline --cse, or a textual pipeline", previous.pipeline);
    const position = client.code2ProtocolConverter.asPosition(selection.active);
    const params = { position, pipeline: pipeline.trim() || undefined, tool: tool?.trim() };
    await this.run(client, document.uri, params);
  }

  /** An editor of a large file shows only as a tab. */
  async showDump(client: Client): Promise<void> {
    const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
    const uri = input instanceof vscode.TabInputText && input.uri.scheme !== scheme ? input.uri : undefined;
    if (!uri) return this.openDump(client);
    // Only MLIR documents reach the server, and it cannot read this one from a file.
    const untitled = uri.scheme === "untitled" && (await vscode.workspace.openTextDocument(uri));
    if (untitled && untitled.languageId !== "mlir") await vscode.languages.setTextDocumentLanguage(untitled, "mlir");
    await this.run(client, uri, {});
  }

  async openDump(client: Client): Promise<void> {
    const [uri] = await answerOf(vscode.window.showOpenDialog({ title: "Open Dump" }));
    if (uri) await this.run(client, uri, {});
  }

  async traceAgain(client: Client): Promise<void> {
    if (!this.asked) throw new Refusal("Nothing has been traced yet.");
    await this.run(client, this.asked.uri, this.asked.params);
  }

  async showStep(client: Client, index: number): Promise<void> {
    const { trace, steps } = this.current();
    const step = steps[index];
    if (!step) return;
    const { before, after } = await client.sendRequest(traceDiffRequest, { trace, step: index });
    const side = (name: string, text: string) => this.uriOf(index, `${step.pass}.mlir`, name, text);
    const options = { preview: true, preserveFocus: true };
    if (before !== undefined && after !== undefined)
      await vscode.commands.executeCommand("vscode.diff", side("before", before), side("after", after), titleOf(step), options);
    else if (before ?? after) await vscode.window.showTextDocument(side(before ? "before" : "after", before ?? after ?? ""), options);
    else await this.showMessage(index);
  }

  async showMessage(index: number): Promise<void> {
    const { pass, message } = this.current().steps[index] ?? {};
    if (message) await vscode.window.showTextDocument(this.uriOf(index, `${pass}.txt`, "message", message));
  }

  async goToBanner({ step }: Row): Promise<void> {
    const { uri, steps } = this.current();
    const line = steps[step ?? 0]?.line ?? 0;
    await vscode.commands.executeCommand("vscode.open", uri, { selection: new vscode.Range(line, 0, line, 0) });
  }

  async findOpAtCursor(client: Client): Promise<void> {
    const inDiff = vscode.window.activeTextEditor?.document.uri.scheme === scheme ? vscode.window.activeTextEditor : undefined;
    const { document, selection } = inDiff ?? activeEditor();
    const { uri, version } = document;
    const { line } = selection.active;
    if (inDiff) {
      const [trace, step] = uri.query.split(" ");
      if (trace !== this.shown?.trace) throw new Refusal("This diff is of an earlier trace. Open it again from the list of passes.");
      return this.findOp(client, { line, step: Number(step), before: uri.fragment === "before" });
    }
    // The last trace of a pipeline may be of another chunk.
    const { shown } = this;
    if (shown?.uri.toString() !== uri.toString() || shown.version !== version || shown.pipeline)
      await this.run(client, uri, { ...this.paramsFor(uri), position: { line, character: 0 } }, "quietly");
    await this.findOp(client, { line });
  }

  async findOpByName(client: Client): Promise<void> {
    this.current();
    const options = { title: "Find Passes by Op Name", prompt: "An op such as scf.for, or a dialect such as linalg" };
    await this.findOp(client, { name: await answerOf(vscode.window.showInputBox(options)) });
  }

  private async findOp(client: Client, query: OpQuery): Promise<void> {
    const { trace, steps } = this.current();
    const reply = client.sendRequest(traceOpRequest, { ...query, trace });
    vscode.window.setStatusBarMessage("$(loading~spin) Searching the passes", Promise.allSettled([reply]));
    const { op, events } = await reply;
    const byName = "name" in query;
    if (events.length === 0) {
      const message = `The trace shows no pass that ${byName ? "changes the number of" : "adds, changes or removes this"} ${op}.`;
      return void vscode.window.showInformationMessage(withoutLinks(message));
    }
    const items = events.flatMap(({ step, kind, count }) => {
      const found = steps[step];
      const label = found && `$(diff-${kind === "changed" ? "modified" : kind}) ${withoutIcons(titleOf(found))}`;
      return label ? { label, description: `${kind} ${byName ? count : "it"}`, step } : [];
    });
    const { step } = await answerOf(vscode.window.showQuickPick(items, { title: `Passes that touch ${byName ? "" : "this "}${op}` }));
    await this.select(client, step);
  }

  private async run(client: Client, uri: vscode.Uri, given: Omit<TraceParams, "textDocument">, manner?: "quietly"): Promise<void> {
    const params = { ...given, textDocument: { uri: client.code2ProtocolConverter.asUri(uri) } };
    const version = versionOf(uri);
    // The server keeps one trace.
    this.shown = undefined;
    this.tree.show([]);
    this.asked = { uri, params };
    const trace = await runJob(client, "Tracing", (workDoneToken, cancellation) =>
      client.sendRequest(traceRequest, { ...params, workDoneToken }, cancellation),
    );
    this.shown = { ...trace, uri, version };
    this.tree.show(trace.steps);
    this.view.description = [path.posix.basename(uri.path), trace.tool].filter(Boolean).join(" with ");
    await vscode.commands.executeCommand("setContext", "mlir-assist.hasTrace", true);
    if (manner === "quietly") return;
    const first = (status: string) => trace.steps.findIndex((step) => step.status === status);
    const step = [first("failed"), first("changed")].find((index) => index >= 0);
    await (step === undefined ? vscode.commands.executeCommand("mlir-assist.passes.focus") : this.select(client, step));
  }

  private async select(client: Client, step: number): Promise<void> {
    const row = this.tree.rows[step];
    if (row) await this.view.reveal(row);
    await this.showStep(client, step);
  }

  private paramsFor(uri: vscode.Uri): Partial<TraceParams> {
    return this.asked?.uri.toString() === uri.toString() ? this.asked.params : {};
  }

  private current(): Shown {
    if (!this.shown) throw new Refusal("Trace a pipeline or show the passes of a dump first.");
    return this.shown;
  }

  private uriOf(step: number, name: string, fragment: string, text: string): vscode.Uri {
    const uri = vscode.Uri.from({ scheme, path: name.replaceAll("/", "-"), query: `${this.current().trace} ${step}`, fragment });
    this.texts.set(uri.toString(), text);
    return uri;
  }
}
