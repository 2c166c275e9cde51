// Check and Time: runs two versions of a document and reports how they compare.

import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { WorkDoneProgress } from "vscode-languageclient";
import { activeEditor } from "./cursor";
import { Refusal, withoutLinks } from "./messages";
import { compareRequest, Versions } from "./protocol";
import { Connection } from "./server";

const reports = vscode.window.createOutputChannel("MLIR Check and Time");

const notifications = {
  same: vscode.window.showInformationMessage,
  different: vscode.window.showErrorMessage,
  "could-not-run": vscode.window.showWarningMessage,
};

export async function savedAndCurrent(): Promise<Versions> {
  const { document } = activeEditor();
  if (document.isUntitled) throw new Refusal("This document has never been saved.");
  if (!document.isDirty) throw new Refusal("This document has no unsaved changes.");
  const before = new TextDecoder().decode(await vscode.workspace.fs.readFile(document.uri));
  return { before, after: document.getText() };
}

export async function checkAndTime({ client }: Connection, { before, after, guarantee }: Versions): Promise<void> {
  if (!vscode.workspace.isTrusted) throw new Refusal("Check and Time runs the code, so it needs a trusted workspace.");
  const { verdict, summary, report } = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title: "Check and Time", cancellable: true },
    (progress, token) => {
      const workDoneToken = randomUUID();
      const listener = client.onProgress(WorkDoneProgress.type, workDoneToken, ({ message }) =>
        progress.report({ message: withoutLinks(message ?? "") }),
      );
      const params = { before, after, guarantee, time: true, workDoneToken };
      const reply = client.sendRequest(compareRequest, params, token);
      return reply.finally(() => void listener.dispose());
    },
  );
  reports.replace(report);
  void notifications[verdict](withoutLinks(summary), "Show Report").then((chosen) => chosen && reports.show());
}
