// Optimize Function: runs the server's search, and offers its edit.

import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient";
import { Change, editsOf, isOutdated } from "./change";
import { assumptionsOf, Client } from "./client";
import { activeEditor, cursor } from "./cursor";
import { requireTrust, runJob } from "./job";
import { answerOf, assuming, outdated, Refusal, withoutLinks } from "./messages";
import * as preview from "./preview";
import { bestSoFarProgress, Cursor, Optimization, optimizeRequest, SearchOptions } from "./protocol";
import { computeRecipe, writeRecipe } from "./recipes";
import { askForSearchOptions, configuredOptions } from "./search-options";
import { SearchPanel } from "./search-panel";
import { Server } from "./server";

const title = "Optimize Function";

/** The server's refusal has no code of its own. A test pins these words. */
const isInNoFunction = (error: unknown) => error instanceof lsp.ResponseError && error.message.includes("is in no function");

async function search(client: Client, at: Cursor, options: SearchOptions, panel: SearchPanel): Promise<Optimization> {
  const partialResultToken = randomUUID();
  const listener = client.onProgress(bestSoFarProgress, partialResultToken, (sample) => panel.add(sample));
  // Without a version, so that a keystroke does not throw the search away.
  const textDocument = { uri: at.textDocument.uri };
  try {
    return await runJob(client, title, (workDoneToken, cancellation) => {
      const send = (position?: lsp.Position) =>
        client.sendRequest(optimizeRequest, { textDocument, position, ...options, workDoneToken, partialResultToken }, cancellation);
      return send(at.position).catch((error: Error) => (isInNoFunction(error) ? send() : Promise.reject(error)));
    });
  } catch (error) {
    panel.close();
    throw error;
  } finally {
    listener.dispose();
  }
}

/** The recipe's edit for the text as it is now, if the user wants it. */
async function replay(server: Server, change: Change, result: Optimization): Promise<Change> {
  const message = `The document has changed since @${result.function} was optimized, so nothing was applied.`;
  await answerOf(vscode.window.showWarningMessage(withoutLinks(message), "Replay Recipe"));
  const client = await server.client();
  const document = await vscode.workspace.openTextDocument(change.document.uri);
  const textDocument = client.code2ProtocolConverter.asVersionedTextDocumentIdentifier(document);
  const { edit, guarantee } = await computeRecipe(client, textDocument, result.recipe);
  const edits = editsOf(edit);
  if (edits.length === 0) throw new Refusal("The recipe changes nothing in this document.");
  const summary = `Replayed the recipe for @${result.function}, unchecked${assuming(assumptionsOf(client, [guarantee]))}`;
  return { ...change, document, version: textDocument.version, edits, guarantee, title: summary, summary };
}

export async function optimize(server: Server, from: "settings" | "prompts"): Promise<void> {
  requireTrust(title);
  const client = await server.client();
  const { document, viewColumn } = activeEditor();
  const at = cursor(client);
  const { version } = at.textDocument;
  const configured = configuredOptions(document);
  const options = from === "prompts" ? await askForSearchOptions(client, configured) : configured;
  if (document.version !== version) throw outdated();

  const panel = new SearchPanel();
  const result = await search(client, at, options, panel);
  const { edit, guarantee } = result;
  const assumed = assuming(assumptionsOf(client, [guarantee]));
  const summary = result.summary + assumed;
  const name = `Optimize @${result.function}${assumed}`;
  const step = { comment: name, steps: result.recipe?.steps ?? [] };
  const found: Change = { document, version, edits: editsOf(edit ?? {}), title: name, summary, guarantee, handles: [], step };

  const offer = async (change: Change): Promise<void> => {
    const offerReplay = async () => offer(await replay(server, change, result));
    await (isOutdated(change) ? offerReplay() : preview.show(change, { viewColumn, whenOutdated: offerReplay }));
  };
  panel.finish({ ...result, summary }, {
    preview: () => offer(found),
    saveRecipe: () => writeRecipe(document, step, "Save Recipe"),
  });
  if (edit) await offer(found);
  else void vscode.window.showInformationMessage(withoutLinks(`${summary}. Nothing was changed.`), "Close");
}
