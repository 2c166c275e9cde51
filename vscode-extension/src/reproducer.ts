// A file of its own around the op at the cursor, in a new editor.

import * as vscode from "vscode";
import { Client } from "./client";
import { cursor } from "./cursor";
import { withoutIcons } from "./messages";
import { extractRequest } from "./protocol";

export async function extractReproducer(client: Client): Promise<void> {
  const reply = client.sendRequest(extractRequest, cursor(client));
  vscode.window.setStatusBarMessage("$(loading~spin) Extracting", Promise.allSettled([reply]));
  const { text, summary } = await reply;
  await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language: "mlir", content: text }));
  vscode.window.setStatusBarMessage(withoutIcons(summary), 10_000);
}
