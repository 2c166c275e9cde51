// Finds the server's executable, and the arguments that the settings ask for.

import { execFile } from "node:child_process";
import { homedir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import which from "which";

/** A change of one of these needs a restart. */
export const startSettings = ["serverPath", "dialectPlugins", "baseServerPath"].map((name) => `mlir-assist.${name}`);

/** Nothing for a path in a workspace that is absent or untrusted. A bare name stays, to be looked up. */
function expand(setting: string): string | undefined {
  const file = setting.replace(/^~(?=\/)/, homedir);
  if (!file.includes("${workspaceFolder}") && (!file.includes("/") || path.isAbsolute(file))) return file;

  // VS Code ignores an untrusted workspace's own setting, but the user's may point into it too.
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  if (!folder || !vscode.workspace.isTrusted) return undefined;
  return path.resolve(folder, file.replaceAll("${workspaceFolder}", () => folder));
}

export async function locateServer(): Promise<string> {
  const command = expand(vscode.workspace.getConfiguration("mlir-assist").get("serverPath", "")) || "mlir-assist";
  const found = await which(command, { nothrow: true });
  if (found) return found;
  throw new Error(
    `Cannot find ${command}${path.isAbsolute(command) ? "" : " on PATH"}. Run ./dev build in a checkout of ` +
      "mlir-assist, then set mlir-assist.serverPath to its build/bin/mlir-assist.",
  );
}

export function serverArguments(): string[] {
  if (!vscode.workspace.isTrusted) return [];
  const settings = vscode.workspace.getConfiguration("mlir-assist");
  const flags = (flag: string, files: string[]) => files.map(expand).flatMap((file) => (file ? `${flag}=${file}` : []));
  return [
    ...flags("--load-dialect-plugin", settings.get("dialectPlugins", [])),
    ...flags("--base-server", [settings.get("baseServerPath", "")]),
  ];
}

export class BadArguments extends Error {}

/** The client library would restart a server that rejects its arguments, and not say why. */
export const checkArguments = (command: string, args: string[]) =>
  new Promise<void>((resolve, reject) =>
    // One that takes them exits with 1 at the end of its input.
    execFile(command, args, { timeout: 60_000 }, (error, _stdout, stderr) =>
      !error || error.code === 1 ? resolve() : reject(new BadArguments(stderr.trim() || error.message)),
    ).stdin?.end(),
  );
