// Check and Time: runs two versions of a document and reports how they compare.

import * as vscode from "vscode";
import { assumptionsOf, Client } from "./client";
import { activeEditor } from "./cursor";
import { spanOf } from "./history";
import { requireTrust, runJob, threadsFor } from "./job";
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
  requireTrust("Check and Time");
  const params = { before, after, guarantee, time: true, threads: threadsFor(check.document) };
  const { verdict, summary, report } = await runJob(client, "Check and Time", (workDoneToken, cancellation) =>
    client.sendRequest(compareRequest, { ...params, workDoneToken }, cancellation),
  );
  const assumed = assumptionsOf(client, guarantee);
  const caveat = caveatOf(check);
  reports.replace(caveat + report + (assumed.length > 0 ? `\nChecked${assuming(assumed)}.\n` : ""));
  const message = withoutLinks(caveat + summary + assuming(assumed));
  void notifications[verdict](message, "Show Report").then((chosen) => chosen && reports.show());
}
