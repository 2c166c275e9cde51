// The server's life: starting, restarting and the status item.

import * as vscode from "vscode";
import { State } from "vscode-languageclient/node";
import { Client } from "./client";
import { isEnabled, locateServer, serverArguments } from "./locate";
import { offerSetting, Refusal, SettingFault } from "./messages";

const statuses = {
  [State.Starting]: { icon: "loading~spin", tooltip: "The server is starting", command: "showLog" },
  [State.Running]: { icon: "check", tooltip: "The server is running. Click to show its log", command: "showLog" },
  [State.Stopped]: { icon: "error", tooltip: "The server is not running. Click to start it", command: "restartServer" },
};

const slowStartSeconds = 10;

export class Server {
  readonly log = vscode.window.createOutputChannel("MLIR Assist", { log: true });
  private readonly status = vscode.window.createStatusBarItem("server", vscode.StatusBarAlignment.Right);
  private current = Promise.resolve<Client | undefined>(undefined);
  private run?: AbortController;

  /** Waits for a start that is under way. */
  async client(): Promise<Client> {
    if (!isEnabled()) throw new SettingFault("The setting mlir-assist.enable turns the server off.", "enable");
    const client = await this.current;
    if (!client?.isRunning()) throw new Refusal("The server is not running. Try MLIR: Restart Server.");
    return client;
  }

  /** Restarts queue up, so that two clients never run at once. */
  restart(): void {
    const stopped = this.stop();
    const { signal } = (this.run = new AbortController());
    this.updateVisibility();
    this.current = stopped
      .then(() => (isEnabled() ? this.start(signal) : undefined))
      .catch((error: Error) => {
        if (signal.aborted) return undefined;
        this.showState(State.Stopped);
        this.log.error(error.message);
        const setting = error instanceof SettingFault ? error.setting : "mlir-assist.serverPath";
        return void offerSetting(vscode.window.showErrorMessage, error.message, setting);
      });
  }

  /** Gives up a start that is under way, since that may never end. */
  async stop(): Promise<void> {
    this.run?.abort();
    await (await this.current)?.end();
  }

  updateVisibility(): void {
    if (isEnabled() && vscode.window.activeTextEditor?.document.languageId === "mlir") this.status.show();
    else this.status.hide();
  }

  private async start(signal: AbortSignal): Promise<Client> {
    this.showState(State.Starting);
    const command = await locateServer();
    const args = serverArguments();
    signal.throwIfAborted();
    this.log.info(`Starting ${[command, ...args].join(" ")}`);
    const client = new Client(command, args, this.log);
    const complaint = `${command} has not answered in ${slowStartSeconds} seconds. Is it mlir-assist?`;
    const complain = () => void offerSetting(vscode.window.showWarningMessage, complaint, "mlir-assist.serverPath");
    const timer = setTimeout(complain, slowStartSeconds * 1000);
    await client.connect(signal).finally(() => clearTimeout(timer));
    this.showState(State.Running);
    client.onDidChangeState(({ newState }) => signal.aborted || this.showState(newState));
    return client;
  }

  private showState(state: State): void {
    const { icon, tooltip, command } = statuses[state === State.StartFailed ? State.Stopped : state];
    const text = `$(${icon}) MLIR Assist`;
    Object.assign(this.status, { name: "MLIR Assist", text, tooltip, command: `mlir-assist.${command}` });
    this.updateVisibility();
  }
}
