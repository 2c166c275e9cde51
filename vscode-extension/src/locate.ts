// Finds the server's executable, and the arguments that the settings ask for.

import { homedir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import which from "which";
import { SettingFault } from "./messages";

/** A change of one of these needs a restart. */
export const startSettings = ["enable", "serverPath", "dialectPlugins", "baseServerPath"].map((name) => `mlir-assist.${name}`);

export const isEnabled = () => vscode.workspace.getConfiguration("mlir-assist").get("enable", true);

/** Nothing for a path in a workspace that is absent or untrusted. A bare name stays, to be looked up. */
function expand(name: string, value: string): string | undefined {
  // VS Code ignores an untrusted workspace's own setting, but the user's may point into it too.
  const folder = vscode.workspace.isTrusted ? vscode.workspace.workspaceFolders?.[0]?.uri.fsPath : undefined;
  if (!folder && value.includes("${workspaceFolder}")) return undefined;

  const file = value.replace(/^~(?=\/)|\$\{(?:userHome|workspaceFolder|env:([^}]+))\}/g, (match, variable?: string) => {
    const text = variable ? process.env[variable] : match === "${workspaceFolder}" ? folder : homedir();
    if (text === undefined) throw new SettingFault(`mlir-assist.${name} uses ${match}, which is not set.`, name);
    return text;
  });
  if (!file.includes("/") || path.isAbsolute(file)) return file;
  return folder && path.resolve(folder, file);
}

/** Only the .vsix for a platform has one. */
const bundledServer = path.join(__dirname, "server/mlir-assist");

/** The bundled server cannot load plugins, but says what to do if PATH has no other. */
const defaultServers = () =>
  serverArguments().some((flag) => flag.startsWith("--load-dialect-plugin="))
    ? ["mlir-assist", bundledServer]
    : [bundledServer, "mlir-assist"];

export async function locateServer(): Promise<string> {
  const chosen = expand("serverPath", vscode.workspace.getConfiguration("mlir-assist").get("serverPath", ""));
  for (const candidate of chosen ? [chosen] : defaultServers()) {
    const found = await which(candidate, { nothrow: true });
    if (found) return found;
  }
  if (chosen) throw new Error(`Cannot find ${chosen}${path.isAbsolute(chosen) ? "" : " on PATH"}. Correct mlir-assist.serverPath.`);
  throw new Error(
    "Cannot find mlir-assist on PATH. Install this extension's linux-x64 package, which has the server inside, " +
      "or set mlir-assist.serverPath.",
  );
}

export function serverArguments(): string[] {
  if (!vscode.workspace.isTrusted) return [];
  const settings = vscode.workspace.getConfiguration("mlir-assist");
  const flags = (flag: string, name: string) =>
    [settings.get<string | string[]>(name, [])]
      .flat()
      .map((value) => expand(name, value))
      .flatMap((file) => (file ? `${flag}=${file}` : []));
  return [...flags("--load-dialect-plugin", "dialectPlugins"), ...flags("--base-server", "baseServerPath")];
}
