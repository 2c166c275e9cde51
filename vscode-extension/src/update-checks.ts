// Update Checks: new FileCheck directives from what the test's tools print, in the diff editor.

import * as vscode from "vscode";
import * as lsp from "vscode-languageclient";
import { editsOf } from "./change";
import { Client } from "./client";
import { activeEditor } from "./cursor";
import { requireTrust, runJob } from "./job";
import { withoutLinks } from "./messages";
import * as preview from "./preview";

type Params = { textDocument: { uri: string }; position?: lsp.Position };

const request = new lsp.RequestType<Params & lsp.WorkDoneProgressParams, { edit?: lsp.WorkspaceEdit; summary: string }, void>(
  "mlir-assist/updateChecks",
);

const title = "Update Checks";

/** Without a position, it updates the whole file. */
async function update(client: Client, document: vscode.TextDocument, position?: lsp.Position): Promise<void> {
  requireTrust(title);
  const { version } = document;
  const textDocument = client.code2ProtocolConverter.asTextDocumentIdentifier(document);
  const { edit, summary } = await runJob(client, title, (workDoneToken, cancellation) =>
    client.sendRequest(request, { textDocument, position, workDoneToken }, cancellation),
  );
  if (edit) await preview.show({ document, version, edits: editsOf(edit), title, summary, handles: [] });
  else void vscode.window.showInformationMessage(withoutLinks(`${summary}.`), "Close");
}

/** A code lens passes `params`; the palette and the context menu mean the cursor. */
export async function updateChecks(client: Client, params?: Partial<Params>): Promise<void> {
  if (params?.textDocument)
    return update(client, await vscode.workspace.openTextDocument(vscode.Uri.parse(params.textDocument.uri)), params.position);
  const { document, selection } = activeEditor();
  return update(client, document, client.code2ProtocolConverter.asPosition(selection.start));
}

export const updateAllChecks = (client: Client) => update(client, activeEditor().document);
