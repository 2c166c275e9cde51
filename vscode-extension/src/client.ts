// One run of the server: its process, and the language client that talks to it.

import { ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { toMenu } from "./menu";
import { SettingFault } from "./messages";
import { Action, actionsRequest, Guarantee } from "./protocol";

/** Not previews or old revisions, which cannot be edited. */
export const editableMlir = ["file", "untitled"].map((scheme) => ({ language: "mlir", scheme }));

/** What these edits take for granted, in the catalogue's words. */
export function assumptionsOf({ catalogue }: Client, guarantees: Partial<Guarantee>[] = []): string[] {
  if (!guarantees.some(({ assumesNoAlias }) => assumesNoAlias)) return [];
  return catalogue.flatMap(({ options }) => options.flatMap(({ assumption }) => assumption ?? []));
}

/** The server follows a change of these. */
const liveSettings = ["hoverPreviews", "tools", "testTimeLimit"];

/** How long a process that is ending may take. */
const graceMs = 2000;
const maxStderrLength = 2000;

export class Client extends lsp.LanguageClient {
  catalogue: Action[] = [];
  /** From the handshake until `end`. At other times the library must neither restart the server nor report on it. */
  private isServing = false;
  private handshake = Promise.resolve<Action[]>([]);
  private child?: ChildProcess;
  private stderr = "";

  constructor(
    private readonly command: string,
    private readonly args: string[],
    log: vscode.LogOutputChannel,
  ) {
    super("mlir-assist", "MLIR Assist", () => this.spawn(), {
      documentSelector: editableMlir,
      outputChannel: log,
      initializationOptions: () => ({
        hoverCommands: true,
        testCommand: true,
        ...Object.fromEntries(liveSettings.map((name) => [name, vscode.workspace.getConfiguration("mlir-assist").get(name)])),
      }),
      initializationFailedHandler: () => false,
      synchronize: { configurationSection: liveSettings.map((name) => `mlir-assist.${name}`) },
      markdown: {
        isTrusted: { enabledCommands: ["mlir-assist.applyTransformation", "mlir-assist.previewTransformation"] },
      },
      middleware: {
        provideCodeActions: async (document, range, context, token, next) =>
          toMenu((await next(document, range, context, token)) ?? [], await this.handshake),
        // The menu's commands fetch their own edits.
        resolveCodeAction: (action) => action,
        // The library leaves out a section whose value is false.
        workspace: { didChangeConfiguration: (_sections, next) => next(["mlir-assist"]) },
      },
    });
    const restarter = this.createDefaultErrorHandler();
    this.clientOptions.errorHandler = {
      error: (...report) => restarter.error(...report),
      closed: () => (this.isServing ? restarter.closed() : { action: lsp.CloseAction.DoNotRestart }),
    };
  }

  /** If this fails or is aborted, no process is left. */
  async connect(signal: AbortSignal): Promise<void> {
    this.handshake = this.start().then(() => this.sendRequest(actionsRequest));
    try {
      this.catalogue = await Promise.race([this.handshake, once(signal, "abort").then(() => [])]);
      signal.throwIfAborted();
      this.isServing = true;
    } catch (error) {
      const fault = signal.aborted ? error : await this.explain(error as Error);
      await this.end();
      throw fault;
    }
  }

  async end(): Promise<void> {
    const { child } = this;
    const patienceMs = this.isRunning() ? graceMs : 0;
    this.isServing = false;
    await this.dispose(graceMs).catch((error: Error) => this.outputChannel.debug(error.message));
    setTimeout(() => child?.kill("SIGKILL"), patienceMs);
  }

  override error(message: string, data?: unknown, showNotification: boolean | "force" = true): void {
    super.error(message, data, this.isServing && showNotification);
  }

  /** A request that a restart overtakes is no failure to show. */
  override handleFailedRequest<T>(
    type: lsp.MessageSignature,
    token: vscode.CancellationToken | undefined,
    error: unknown,
    defaultValue: T,
    ...rest: [showNotification?: boolean, throwOnCancel?: boolean]
  ): T {
    return this.isRunning() ? super.handleFailedRequest(type, token, error, defaultValue, ...rest) : defaultValue;
  }

  private async spawn(): Promise<ChildProcess> {
    const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
    const child = (this.child = spawn(this.command, this.args, { cwd: folder }));
    child.stderr.setEncoding("utf8");
    child.stderr.on("data", (text: string) => (this.stderr = (this.stderr + text).slice(0, maxStderrLength)));
    await once(child, "spawn");
    return child;
  }

  private async explain(error: Error): Promise<SettingFault> {
    const { command, child } = this;
    if (error instanceof lsp.ResponseError && error.code === lsp.ErrorCodes.MethodNotFound) {
      const advice = "To use it for diagnostics and completion, name it in mlir-assist.baseServerPath instead.";
      return new SettingFault(`${command} is a language server, but not mlir-assist. ${advice}`, "serverPath");
    }
    const ending = () => child?.signalCode ?? (child?.exitCode === null ? undefined : `status ${child?.exitCode}`);
    if (child?.pid === undefined) return new SettingFault(`Cannot run ${command}: ${error.message}`, "serverPath");
    // The connection may break before the process has said why.
    if (!ending() || !child.stderr?.closed) await Promise.race([once(child, "close"), delay(graceMs)]);
    const what = ending() ? `ended at start with ${ending()}` : `did not start: ${error.message}`;
    const said = this.stderr.trim();
    const blamesPlugin = this.args.some((arg) => arg.includes("plugin")) && said.includes("plugin");
    return new SettingFault(`${command} ${what}${said ? `: ${said}` : "."}`, blamesPlugin ? "dialectPlugins" : "serverPath");
  }
}
