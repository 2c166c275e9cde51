// The server's life: starting, restarting and the status item.

import * as vscode from "vscode";
import { LanguageClient, MessageSignature, State } from "vscode-languageclient/node";
import { BadArguments, checkArguments, locateServer, serverArguments } from "./locate";
import { toMenu } from "./menu";
import { offerSetting, Refusal } from "./messages";
import { Action, actionsRequest } from "./protocol";

export interface Connection {
  client: LanguageClient;
  catalogue: Action[];
}

/** Not previews or old revisions, which cannot be edited. */
export const editableMlir = ["file", "untitled"].map((scheme) => ({ language: "mlir", scheme }));

const statuses = {
  [State.Starting]: { icon: "loading~spin", tooltip: "The server is starting", command: "showLog" },
  [State.Running]: { icon: "check", tooltip: "The server is running. Click to show its log", command: "showLog" },
  [State.Stopped]: { icon: "error", tooltip: "The server is not running. Click to start it", command: "restartServer" },
};

class Client extends LanguageClient {
  /** A request that a restart overtakes is no failure to show. */
  override handleFailedRequest<T>(
    type: MessageSignature,
    token: vscode.CancellationToken | undefined,
    error: unknown,
    defaultValue: T,
    ...rest: [showNotification?: boolean, throwOnCancel?: boolean]
  ): T {
    return this.isRunning() ? super.handleFailedRequest(type, token, error, defaultValue, ...rest) : defaultValue;
  }
}

export class Server {
  readonly log = vscode.window.createOutputChannel("MLIR Assist", { log: true });
  private readonly status = vscode.window.createStatusBarItem("server", vscode.StatusBarAlignment.Right);
  private current = Promise.resolve<Connection | undefined>(undefined);

  /** Waits for a start that is under way. */
  async connection(): Promise<Connection> {
    const connection = await this.current;
    if (!connection?.client.isRunning()) throw new Refusal("The server is not running. Try MLIR: Restart Server.");
    return connection;
  }

  /** Restarts queue up, so that two clients never run at once. */
  restart(): void {
    const started = this.stop().then(() => this.start());
    this.current = started.catch((error: Error) => {
      this.showState(State.Stopped);
      const setting = error instanceof BadArguments ? "dialectPlugins" : "serverPath";
      return void offerSetting(vscode.window.showErrorMessage, error.message, `mlir-assist.${setting}`);
    });
  }

  async stop(): Promise<void> {
    // The library kills a server that does not shut down, and then throws.
    await (await this.current)?.client.dispose().catch((error: Error) => this.log.warn(error.message));
  }

  updateVisibility(): void {
    if (vscode.window.activeTextEditor?.document.languageId === "mlir") this.status.show();
    else this.status.hide();
  }

  private async start(): Promise<Connection> {
    const command = await locateServer();
    const args = serverArguments();
    this.log.info(`Starting ${[command, ...args].join(" ")}`);
    if (args.length > 0) await checkArguments(command, args);
    const client = new Client("mlir-assist", "MLIR Assist", { command, args }, {
      documentSelector: editableMlir,
      outputChannel: this.log,
      initializationOptions: () => ({
        hoverCommands: true,
        hoverPreviews: vscode.workspace.getConfiguration("mlir-assist").get("hoverPreviews"),
      }),
      synchronize: { configurationSection: "mlir-assist" },
      markdown: {
        isTrusted: { enabledCommands: ["mlir-assist.applyTransformation", "mlir-assist.previewTransformation"] },
      },
      middleware: {
        provideCodeActions: async (document, range, context, token, next) =>
          toMenu((await next(document, range, context, token)) ?? [], (await this.current)?.catalogue ?? []),
        // The menu's commands fetch their own edits.
        resolveCodeAction: (action) => action,
      },
    });
    client.onDidChangeState(({ newState }) => this.showState(newState));
    await client.start();
    return { client, catalogue: await client.sendRequest(actionsRequest) };
  }

  private showState(state: State): void {
    const { icon, tooltip, command } = statuses[state === State.StartFailed ? State.Stopped : state];
    const text = `$(${icon}) MLIR Assist`;
    Object.assign(this.status, { name: "MLIR Assist", text, tooltip, command: `mlir-assist.${command}` });
    this.updateVisibility();
  }
}
