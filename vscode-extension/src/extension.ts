// Wires commands and events to the other modules.

import * as vscode from "vscode";
import { applyChange, computeChange } from "./change";
import { Client } from "./client";
import { checkAndTime, lastChange, originalAndCurrent, savedAndCurrent } from "./compare";
import { actionNamed, activeEditor, explainRefusals, pickTransformation, prepareAction } from "./cursor";
import * as history from "./history";
import { isEnabled, startSettings } from "./locate";
import { offerSetting, showFailure } from "./messages";
import { optimize } from "./optimize";
import { askForOptions, questionsOf } from "./options";
import * as preview from "./preview";
import { TransformParams } from "./protocol";
import { runRecipe, saveRecipe } from "./recipes";
import { extractReproducer } from "./reproducer";
import { runScript, trackScripts } from "./script";
import { Server } from "./server";
import { registerTests } from "./tests";
import { TraceView } from "./trace";
import { Row } from "./trace-tree";
import { updateAllChecks, updateChecks } from "./update-checks";

const server = new Server();

const apply = (client: Client, params: TransformParams) => computeChange(client, params).then(applyChange);

const askAndApply = async (client: Client, preset: TransformParams) =>
  apply(client, await askForOptions(questionsOf(actionNamed(client, preset.action), preset, "main")));

/** Menus and hover links pass `params`; the palette does not. */
const choose = async (client: Client, verb: string, params?: TransformParams) =>
  computeChange(client, params ?? (await pickTransformation(client, `${verb} Transformation`)));

function register<Argument = TransformParams>(name: string, run: (params: Argument) => unknown): vscode.Disposable {
  return vscode.commands.registerCommand(`mlir-assist.${name}`, async (params: Argument) => {
    try {
      await run(params);
    } catch (error) {
      showFailure(error);
    }
  });
}

const registerOnline = <Argument = TransformParams>(name: string, run: (client: Client, params: Argument) => Promise<void>) =>
  register<Argument>(name, async (params) => run(await server.client(), params));

/** An action gets a palette command through an entry `mlir-assist.action.ID` in package.json. */
function registerActions({ packageJSON }: vscode.Extension<unknown>): vscode.Disposable[] {
  const { commands } = (packageJSON as { contributes: { commands: { command: string }[] } }).contributes;
  return commands
    .flatMap(({ command }) => command.split("mlir-assist.action.").slice(1))
    .map((action) => registerOnline(`action.${action}`, async (it) => apply(it, await prepareAction(it, action))));
}

const registerTracing = (view: TraceView) => [
  ...view.disposables,
  registerOnline("tracePipeline", (online) => view.tracePipeline(online, "built-in")),
  registerOnline("traceWithTool", (online) => view.tracePipeline(online, "tool")),
  registerOnline("showDump", (online) => view.showDump(online)),
  registerOnline("openDump", (online) => view.openDump(online)),
  registerOnline("traceAgain", (online) => view.traceAgain(online)),
  registerOnline("findOpInTrace", (online) => view.findOpAtCursor(online)),
  registerOnline("findOpNameInTrace", (online) => view.findOpByName(online)),
  registerOnline("showTraceStep", (online, step: number) => view.showStep(online, step)),
  register("showTraceMessage", (step: number) => view.showMessage(step)),
  register("goToBanner", (row: Row) => view.goToBanner(row)),
];

async function mentionLlvmExtension({ globalState }: vscode.ExtensionContext): Promise<void> {
  const installed = vscode.extensions.getExtension("llvm-vs-code-extensions.vscode-mlir");
  const enabled = installed && isEnabled() && vscode.workspace.getConfiguration("mlir").get("enable", true);
  if (!enabled || globalState.get("mentionedLlvmExtension")) return;
  await globalState.update("mentionedLlvmExtension", true);
  const message = "LLVM's MLIR extension may start a second server. To avoid doubled hovers, turn off mlir.enable.";
  await offerSetting(vscode.window.showInformationMessage, message, "mlir.enable");
}

export function activate(context: vscode.ExtensionContext): void {
  context.subscriptions.push(
    ...registerActions(context.extension),
    ...registerTracing(new TraceView()),
    registerOnline("askAndApply", askAndApply),
    registerOnline("applyTransformation", (online, args) => choose(online, "Apply", args).then(applyChange)),
    registerOnline("previewTransformation", (online, args) => choose(online, "Preview", args).then(preview.show)),
    registerOnline("whyNotHere", explainRefusals),
    registerOnline("extractReproducer", extractReproducer),
    registerOnline("updateChecks", updateChecks),
    registerOnline("updateAllChecks", updateAllChecks),
    registerOnline("runRecipe", runRecipe),
    registerOnline("runScriptToCursor", (online) => runScript(online, "remembered")),
    registerOnline("runScriptOnFile", (online) => runScript(online, "asked")),
    registerOnline("checkPreview", (online) => checkAndTime(online, preview.active())),
    registerOnline("checkLastApplied", (online) => checkAndTime(online, lastChange())),
    registerOnline("checkAgainstOriginal", (online) => checkAndTime(online, originalAndCurrent())),
    registerOnline("checkAgainstSaved", async (online) => checkAndTime(online, await savedAndCurrent())),
    register("optimize", () => optimize(server, "settings")),
    register("optimizeWithOptions", () => optimize(server, "prompts")),
    register("applyPreview", preview.apply),
    register("discardPreview", preview.close),
    register("saveRecipe", saveRecipe),
    register("forgetSteps", () => history.forget(activeEditor().document)),
    register("restartServer", () => {
      server.restart();
      return isEnabled() || server.client(); // That says why it stays off.
    }),
    register("showLog", () => server.log.show()),

    vscode.workspace.registerTextDocumentContentProvider(preview.scheme, preview.provider),
    vscode.workspace.onDidCloseTextDocument(preview.forget),
    ...history.track(context),
    ...trackScripts(),
    ...registerTests(server),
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
