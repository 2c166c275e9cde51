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

/** What a change of one of our settings would mend. */
export class SettingFault extends Error {
  readonly setting: string;

  constructor(message: string, name: string) {
    super(message);
    this.setting = `mlir-assist.${name}`;
  }
}

export const outdated = () => new Refusal("The document has changed since, so nothing was applied. Try again.");

export function showFailure(error: unknown): void {
  const code = error instanceof ResponseError ? error.code : undefined;
  if (error instanceof vscode.CancellationError || code === LSPErrorCodes.RequestCancelled) return;
  if (error instanceof SettingFault) return void offerSetting(vscode.window.showWarningMessage, error.message, error.setting);
  if (code === LSPErrorCodes.ContentModified) error = outdated();
  const message = withoutLinks(error instanceof Error ? error.message : String(error));
  const refused = error instanceof Refusal || code === LSPErrorCodes.RequestFailed;
  // A notification without a button is cut to one line.
  void (refused ? vscode.window.showWarningMessage : vscode.window.showErrorMessage)(message, "Close");
}

/** Opens the tab on which a new value takes effect. That of the user has no paths in a remote window. */
export async function offerSetting(show: typeof vscode.window.showErrorMessage, message: string, setting: string) {
  if (!(await show(withoutLinks(message), "Open Setting"))) return;
  const isInWorkspace = vscode.workspace.getConfiguration().inspect(setting)?.workspaceValue !== undefined;
  const tab = isInWorkspace ? "Workspace" : vscode.env.remoteName ? "Remote" : "Global";
  await vscode.commands.executeCommand(`workbench.action.open${tab}Settings`, { query: `@id:${setting}` });
}

/** A dismissed prompt ends its command quietly. */
export async function answerOf<T>(prompt: Thenable<T | undefined>): Promise<T> {
  const answer = await prompt;
  if (answer === undefined) throw new vscode.CancellationError();
  return answer;
}
