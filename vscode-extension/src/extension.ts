// Wires commands and events to the other modules.

import * as vscode from "vscode";
import { applyChange, computeChange } from "./change";
import { checkAndTime, savedAndCurrent } from "./compare";
import { actionNamed, activeEditor, cursor, explainRefusals, pickTransformation } from "./cursor";
import { followUndo, lastApplied } from "./history";
import { startSettings } from "./locate";
import { offerSetting, showFailure } from "./messages";
import { askForOptions } from "./options";
import * as preview from "./preview";
import { TransformParams } from "./protocol";
import { runRecipe, saveRecipe } from "./recipes";
import { Connection, Server } from "./server";

const server = new Server();

async function askAndApply(connection: Connection, preset: TransformParams): Promise<void> {
  const params = await askForOptions(actionNamed(connection, preset.action), preset);
  await applyChange(await computeChange(connection, params));
}

/** Menus and hover links pass `params`; the palette does not. */
const choose = async (connection: Connection, verb: string, params?: TransformParams) =>
  computeChange(connection, params ?? (await pickTransformation(connection, `${verb} Transformation`)));

function register(name: string, run: (params: TransformParams) => unknown): vscode.Disposable {
  return vscode.commands.registerCommand(`mlir-assist.${name}`, async (params: TransformParams) => {
    try {
      await run(params);
    } catch (error) {
      showFailure(error);
    }
  });
}

const registerOnline = (name: string, run: (connection: Connection, params: TransformParams) => Promise<void>) =>
  register(name, async (params) => run(await server.connection(), params));

/** An action gets a palette command through an entry `mlir-assist.action.ID` in package.json. */
function registerActions({ packageJSON }: vscode.Extension<unknown>): vscode.Disposable[] {
  const { commands } = (packageJSON as { contributes: { commands: { command: string }[] } }).contributes;
  return commands
    .flatMap(({ command }) => command.split("mlir-assist.action.").slice(1))
    .map((action) => registerOnline(`action.${action}`, (it) => askAndApply(it, { ...cursor(it), action })));
}

async function mentionLlvmExtension({ globalState }: vscode.ExtensionContext): Promise<void> {
  const installed = vscode.extensions.getExtension("llvm-vs-code-extensions.vscode-mlir");
  const enabled = installed && vscode.workspace.getConfiguration("mlir").get("enable", true);
  if (!enabled || globalState.get("mentionedLlvmExtension")) return;
  await globalState.update("mentionedLlvmExtension", true);
  const message = "LLVM's MLIR extension may start a second server. To avoid doubled hovers, turn off mlir.enable.";
  await offerSetting(vscode.window.showInformationMessage, message, "mlir.enable");
}

export function activate(context: vscode.ExtensionContext): void {
  context.subscriptions.push(
    ...registerActions(context.extension),
    registerOnline("askAndApply", askAndApply),
    registerOnline("applyTransformation", (online, args) => choose(online, "Apply", args).then(applyChange)),
    registerOnline("previewTransformation", (online, args) => choose(online, "Preview", args).then(preview.show)),
    registerOnline("whyNotHere", explainRefusals),
    registerOnline("runRecipe", runRecipe),
    registerOnline("checkPreview", (online) => checkAndTime(online, preview.active())),
    registerOnline("checkLastApplied", (online) => checkAndTime(online, lastApplied(activeEditor().document))),
    registerOnline("checkAgainstSaved", async (online) => checkAndTime(online, await savedAndCurrent())),
    register("applyPreview", preview.apply),
    register("discardPreview", preview.close),
    register("saveRecipe", saveRecipe),
    register("restartServer", () => server.restart()),
    register("showLog", () => server.log.show()),

    vscode.workspace.registerTextDocumentContentProvider(preview.scheme, preview.provider),
    vscode.workspace.onDidCloseTextDocument(preview.forget),
    vscode.workspace.onDidChangeTextDocument(followUndo),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (startSettings.some((setting) => event.affectsConfiguration(setting))) server.restart();
    }),
    vscode.window.onDidChangeActiveTextEditor(() => server.updateVisibility()),
    vscode.workspace.onDidOpenTextDocument(() => server.updateVisibility()), // Also on a change of language.
  );
  server.restart();
  void mentionLlvmExtension(context);
}

export const deactivate = () => server.stop();
