// Runs lit tests from the Test Explorer, the gutter and code lenses.

import * as vscode from "vscode";
import { Client } from "./client";
import { requireTrust } from "./job";
import { Refusal, showFailure } from "./messages";
import { Server } from "./server";
import { registerOutput, showOutput } from "./test-output";
import { TestFailure, TestParams, testRequest, TestResult } from "./test-protocol";
import { childrenOf, TestTree } from "./test-tree";

/** A file or a chunk. It is `discovered` if only a folder above it was chosen. */
type Target = { item: vscode.TestItem; uri: vscode.Uri; discovered: boolean };

function targetsOf(tree: TestTree, { include, exclude = [] }: vscode.TestRunRequest): Target[] {
  const within = (item: vscode.TestItem, discovered: boolean): Target[] => {
    if (!item.uri || exclude.includes(item)) return [];
    if (item.range) return [{ item, uri: item.uri, discovered }];
    return childrenOf(item.children).flatMap((child) => within(child, true));
  };
  return (include ?? childrenOf(tree.controller.items)).flatMap((item) => within(item, !include));
}

function messageOf(client: Client, uri: vscode.Uri, { range, message, excerpt }: TestFailure): vscode.TestMessage {
  const shown = new vscode.TestMessage(excerpt ? `${message}\n\n${excerpt}` : message);
  shown.location = new vscode.Location(uri, client.protocol2CodeConverter.asRange(range));
  return shown;
}

function report(client: Client, tree: TestTree, run: vscode.TestRun, { item, uri }: Target, result: TestResult): void {
  const { status, messages, milliseconds, suite, note, log } = result;
  const lines = [`${status}: ${vscode.workspace.asRelativePath(uri)}`, suite && `lit ran it with ${suite}`, note];
  const text = [...lines, ...messages.map(({ message }) => message), log].filter(Boolean).join("\n");
  run.appendOutput(`${text}\n`.replace(/\r?\n/g, "\r\n"), undefined, item);

  const shown = (failures: TestFailure[]) => failures.map((failure) => messageOf(client, uri, failure));
  if (status === "UNSUPPORTED" || status === "EXCLUDED") return run.skipped(item);
  if (status === "UNRESOLVED") return run.errored(item, shown(messages), milliseconds);
  if (status === "XFAIL") return run.passed(item, milliseconds);
  // A failure goes to its chunk. Whether the others would pass is not known.
  const isAboutChunks = tree.isFile(item) && status === "FAIL";
  const owner = ({ range }: TestFailure) => (isAboutChunks && range.start.line !== item.range?.start.line ? tree.itemAt(uri, range.start) : item);
  const failuresOf = (it: vscode.TestItem) => shown(messages.filter((failure) => owner(failure) === it));
  for (const chunk of childrenOf(item.children)) {
    if (status === "PASS") run.passed(chunk);
    else if (failuresOf(chunk).length > 0) run.failed(chunk, failuresOf(chunk));
    else run.skipped(chunk);
  }
  if (status === "PASS") run.passed(item, milliseconds);
  else run.failed(item, failuresOf(item), milliseconds);
}

async function runTests(server: Server, tree: TestTree, request: vscode.TestRunRequest): Promise<void> {
  requireTrust("A test");
  const client = await server.client();
  if (!request.include) await tree.discover();
  // The chunks may have moved since the last pause in typing.
  await tree.update(request.include?.flatMap(({ uri, range }) => (uri && range ? uri : [])) ?? []);
  const targets = targetsOf(tree, request);
  const run = tree.controller.createTestRun(request);
  try {
    for (const { item } of targets) run.enqueued(item);
    for (const target of targets) {
      const { item, uri, discovered } = target;
      const position = tree.isFile(item) || !item.range ? undefined : client.code2ProtocolConverter.asPosition(item.range.start);
      run.started(item);
      const params = { textDocument: { uri: uri.toString() }, position, discovered };
      const result = await client.sendRequest(testRequest, params, run.token).catch((error: Error) => error);
      if (run.token.isCancellationRequested) return;
      if (result instanceof Error) {
        run.errored(item, new vscode.TestMessage(result.message));
        if (targets.length === 1) throw result;
        continue;
      }
      report(client, tree, run, target, result);
      if (targets.length > 1) continue;
      await showOutput(uri, result.messages);
      // VS Code has no place for the reason of a skip.
      if (result.status === "UNSUPPORTED") throw new Refusal(`Skipped: ${result.messages[0]?.message}`);
    }
  } finally {
    run.end();
  }
}

export function registerTests(server: Server): vscode.Disposable[] {
  const tree = new TestTree(server);
  const run = (request: vscode.TestRunRequest) => runTests(server, tree, request).catch(showFailure);
  const profile = tree.controller.createRunProfile("Run", vscode.TestRunProfileKind.Run, run, true);
  const runLens = async ({ textDocument, position }: TestParams) => {
    const uri = vscode.Uri.parse(textDocument.uri);
    await tree.update([uri]);
    const item = tree.itemAt(uri, position);
    if (!item) throw new Refusal("The file has no RUN line.");
    await run(new vscode.TestRunRequest([item], undefined, profile));
  };
  const command = vscode.commands.registerCommand("mlir-assist.test", (params: TestParams) => runLens(params).catch(showFailure));
  return [...tree.watch(), ...registerOutput(), command];
}
