// Shows text that quotes the user's code without letting VS Code interpret it.

import * as vscode from "vscode";
import { LSPErrorCodes, ResponseError } from "vscode-languageclient";

/** Notifications turn `[a](command:b)` into a link, and have no escape for it. */
export const withoutLinks = (text: string) => text.replaceAll("](", "] (");

/** Quick picks and the status bar turn `$(name)` into an icon. */
export const withoutIcons = (text: string) => text.replace(/\$\([\w~-]+\)/g, "\\$&");

/** The end of a title or summary that names each of the assumptions once, if there are any. */
export function assuming(assumptions: (string | undefined)[]): string {
  const distinct = [...new Set(assumptions)].filter((assumption) => assumption !== undefined);
  return distinct.length > 0 ? `, assuming ${distinct.join(" and ")}` : "";
}

/** A reason why a command cannot go on, which is no fault of ours. */
export class Refusal extends Error {}

export const outdated = () => new Refusal("The document has changed since, so nothing was applied. Try again.");

export function showFailure(error: unknown): void {
  const code = error instanceof ResponseError ? error.code : undefined;
  if (error instanceof vscode.CancellationError || code === LSPErrorCodes.RequestCancelled) return;
  if (code === LSPErrorCodes.ContentModified) error = outdated();
  const message = withoutLinks(error instanceof Error ? error.message : String(error));
  const refused = error instanceof Refusal || code === LSPErrorCodes.RequestFailed;
  // A notification without a button is cut to one line.
  void (refused ? vscode.window.showWarningMessage : vscode.window.showErrorMessage)(message, "Close");
}

export async function offerSetting(show: typeof vscode.window.showErrorMessage, message: string, setting: string) {
  if (await show(withoutLinks(message), "Open Setting"))
    await vscode.commands.executeCommand("workbench.action.openSettings", setting);
}

/** A dismissed prompt ends its command quietly. */
export async function answerOf<T>(prompt: Thenable<T | undefined>): Promise<T> {
  const answer = await prompt;
  if (answer === undefined) throw new vscode.CancellationError();
  return answer;
}
