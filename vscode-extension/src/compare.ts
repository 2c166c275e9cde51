// Check and Time: runs two versions of a document and reports how they compare.

import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { WorkDoneProgress } from "vscode-languageclient";
import { Client } from "./client";
import { activeEditor } from "./cursor";
import { spanOf } from "./history";
import { assuming, Refusal, withoutLinks } from "./messages";
import { compareRequest, Versions } from "./protocol";

/** The verdict speaks for `document` only while its text is `basis`. */
export type Check = Versions & { document: vscode.TextDocument; basis: string; isEditedByHand?: boolean };

const reports = vscode.window.createOutputChannel("MLIR Check and Time");

const notifications = {
  same: vscode.window.showInformationMessage,
  different: vscode.window.showErrorMessage,
  "could-not-run": vscode.window.showWarningMessage,
};

export function lastChange(): Check {
  const { document } = activeEditor();
  const { before, after, guarantees } = spanOf(document, "last");
  return { before, after, guarantee: guarantees, document, basis: after };
}

export function originalAndCurrent(): Check {
  const { document } = activeEditor();
  const { before, guarantees, isEditedByHand } = spanOf(document, "all");
  const after = document.getText();
  // An edit by hand gets the server's defaults.
  const guarantee = isEditedByHand ? [...guarantees, {}] : guarantees;
  return { before, after, guarantee, document, basis: after, isEditedByHand };
}

export async function savedAndCurrent(): Promise<Check> {
  const { document } = activeEditor();
  const advice = "Check and Time Against Original compares with the text before the first transformation.";
  if (document.isUntitled) throw new Refusal(`This document has never been saved. ${advice}`);
  if (!document.isDirty) throw new Refusal(`This document has no unsaved changes. ${advice}`);
  const after = document.getText();
  const before = new TextDecoder().decode(await vscode.workspace.fs.readFile(document.uri));
  return { before, after, document, basis: after };
}

function caveatOf({ document, basis, isEditedByHand }: Check): string {
  if (document.getText() !== basis) return "This check is of an earlier text: the document has been edited since.\n";
  return isEditedByHand ? "This check includes edits by hand.\n" : "";
}

export async function checkAndTime(client: Client, check: Check): Promise<void> {
  const { before, after, guarantee } = check;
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
  const assumed = guarantee?.some(({ assumesNoAlias }) => assumesNoAlias)
    ? client.catalogue.flatMap(({ options }) => options.map(({ assumption }) => assumption))
    : [];
  const caveat = caveatOf(check);
  reports.replace(caveat + report + (assumed.length > 0 ? `\nChecked${assuming(assumed)}.\n` : ""));
  const message = withoutLinks(caveat + summary + assuming(assumed));
  void notifications[verdict](message, "Show Report").then((chosen) => chosen && reports.show());
}
