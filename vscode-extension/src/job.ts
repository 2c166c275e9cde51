// A long request, behind a notification that shows its progress and cancels it.

import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { WorkDoneProgress } from "vscode-languageclient";
import { Client } from "./client";
import { Refusal, withoutLinks } from "./messages";

type Send<Result> = (workDoneToken: string, cancellation: vscode.CancellationToken) => Promise<Result>;

export function requireTrust(command: string): void {
  if (!vscode.workspace.isTrusted) throw new Refusal(`${command} runs the code, so it needs a trusted workspace.`);
}

export async function runJob<Result>(client: Client, title: string, send: Send<Result>): Promise<Result> {
  const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
  return vscode.window.withProgress(options, async (progress, cancellation) => {
    const workDoneToken = randomUUID();
    const listener = client.onProgress(WorkDoneProgress.type, workDoneToken, ({ message }) =>
      progress.report({ message: withoutLinks(message ?? "") }),
    );
    const result = await send(workDoneToken, cancellation).finally(() => void listener.dispose());
    // The reply may have crossed the cancellation.
    if (cancellation.isCancellationRequested) throw new vscode.CancellationError();
    return result;
  });
}

export const threadsFor = (document: vscode.TextDocument) =>
  vscode.workspace.getConfiguration("mlir-assist", document).get("threads", 1);
