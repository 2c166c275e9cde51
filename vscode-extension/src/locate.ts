// Finds the server's executable.

import { homedir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import which from "which";

export async function locateServer(): Promise<string> {
  const setting = vscode.workspace.getConfiguration("mlir-assist").get("serverPath", "") || "mlir-assist";
  let command = setting.replace(/^~(?=\/)/, homedir);

  // VS Code ignores an untrusted workspace's own setting, but the user's may point into it too.
  if (command.includes("${workspaceFolder}") || (command.includes("/") && !path.isAbsolute(command))) {
    const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
    command =
      folder && vscode.workspace.isTrusted
        ? path.resolve(folder, command.replaceAll("${workspaceFolder}", () => folder))
        : "mlir-assist";
  }

  const found = await which(command, { nothrow: true });
  if (found) return found;
  throw new Error(
    `Cannot find ${command}${path.isAbsolute(command) ? "" : " on PATH"}. Run ./dev build in a checkout of ` +
      "mlir-assist, then set mlir-assist.serverPath to its build/bin/mlir-assist.",
  );
}
