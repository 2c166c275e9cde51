// Starts a real VS Code with the packaged extension, and opens it in Chromium.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cp, mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { chromium } from "playwright-core";
import which from "which";
import { eventually, timeout, Workbench } from "./workbench.mjs";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const inputs = path.join(root, "tests/editors/inputs");
export const serverPath = path.resolve(process.env.MLIR_ASSIST ?? path.join(root, "build/bin/mlir-assist"));
const codeServer = await which(process.env.CODE_SERVER ?? "code-server");

/** The tool of fold.mlir. */
export const toyOpt = '#!/bin/sh\nexec mlir-opt-22 "$@"\n';

/** A URI must escape most of this. */
export const folderName = "my kernels+é@1";

/** Only what would cover the window or use the network is off. Editing, suggesting and saving are as users have them. */
const quietSettings = {
  "chat.disableAIFeatures": true,
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "remote.autoForwardPorts": false,
  "security.workspace.trust.banner": "never",
  "security.workspace.trust.startupPrompt": "never",
  "workbench.reduceMotion": "on",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

async function writeJson(file, value) {
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(file, JSON.stringify(value));
}

/** One VS Code, with a home, a workspace and a profile of its own. */
export class CodeServer {
  /** `extensions` are the manifests of further extensions, and `files` go in the workspace. */
  async start({ server = serverPath, settings, trusted = true, extensions = [], files = {}, view = {} }) {
    this.home = await mkdtemp(path.join(tmpdir(), "mlir-assist-"));
    this.folder = path.join(this.home, folderName);
    await cp(inputs, this.folder, { recursive: true });
    for (const [name, text] of Object.entries(files)) {
      await mkdir(path.dirname(path.join(this.folder, name)), { recursive: true });
      await writeFile(path.join(this.folder, name), text, { mode: 0o755 });
    }
    await writeJson(path.join(this.home, "data/User/settings.json"), { ...quietSettings, ...settings });
    await this.setMachineSettings({ "mlir-assist.serverPath": server });
    for (const manifest of extensions)
      await writeJson(path.join(this.home, "extensions", manifest.name, "package.json"), manifest);

    // code-server needs the Node that is beside it. A test may put a server in ~/bin.
    const PATH = `${this.home}/bin:${path.dirname(codeServer)}:/usr/bin:/bin`;
    const env = { HOME: this.home, PATH, SHELL: "/bin/sh", EXTENSIONS_GALLERY: "{}" };
    await mkdir(path.join(this.home, "bin"));
    // Extensions get the environment of a login shell.
    await writeFile(path.join(this.home, ".profile"), 'PATH="$HOME/bin:/usr/bin:/bin"\n');
    const profile = ["--user-data-dir", `${this.home}/data`, "--extensions-dir", `${this.home}/extensions`];
    const vsix = process.env.VSIX ?? path.join(root, "build/mlir-assist.vsix");
    await promisify(execFile)(codeServer, [...profile, "--install-extension", vsix], { env });

    const flags = ["--bind-addr", "127.0.0.1:0", "--auth", "none"];
    flags.push("--disable-telemetry", "--disable-update-check", "--disable-proxy");
    if (trusted) flags.push("--disable-workspace-trust");
    // A process group of its own, so that its children can be ended with it.
    this.process = spawn(codeServer, [...profile, ...flags], { env, detached: true });
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => this.stop().finally(() => process.exit(1)));
    let output = "";
    for (const stream of [this.process.stdout, this.process.stderr]) stream.on("data", (data) => (output += data));
    this.origin = await eventually(() => {
      const address = output.match(/listening on (http:\/\/127\.0\.0\.1:\d+)/);
      if (!address) throw new Error(`code-server is not listening:\n${output}`);
      return address[1];
    });

    this.browser = await chromium.launch({
      executablePath: await which(process.env.CHROMIUM ?? "chromium"),
      // No host name resolves, so nothing leaves this machine.
      args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    const permissions = ["clipboard-read", "clipboard-write"];
    const page = await this.browser.newPage({ viewport: { width: 1400, height: 1000 }, permissions, ...view });
    page.setDefaultTimeout(timeout);
    await page.goto(`${this.origin}/?folder=${encodeURIComponent(this.folder)}`);
    const workbench = new Workbench(page, this.folder);
    await workbench.ready();
    return workbench;
  }

  /** The window is a remote one, which takes no executable's path from the user's settings. */
  setMachineSettings(settings) {
    return writeJson(path.join(this.home, "data/Machine/settings.json"), settings);
  }

  setWorkspaceSettings(settings) {
    return writeJson(path.join(this.folder, ".vscode/settings.json"), settings);
  }

  /** The id of the process with this name that VS Code started, directly or not. */
  async descendant(name, pid = this.process.pid) {
    const read = (file) => readFile(`/proc/${pid}/${file}`, "utf8").catch(() => "");
    if ((await read("comm")).trim() === name) return Number(pid);
    const children = (await read(`task/${pid}/children`)).match(/\d+/g) ?? [];
    return (await Promise.all(children.map((child) => this.descendant(name, child)))).find(Boolean);
  }

  async extensionLog() {
    const logs = path.join(this.home, "data/logs");
    // A reload starts another.
    const names = (await readdir(logs, { recursive: true })).filter((name) => name.endsWith("MLIR Assist.log"));
    return (await Promise.all(names.map((name) => readFile(path.join(logs, name), "utf8")))).join("");
  }

  async stop() {
    const { browser, process: child, home } = this;
    this.browser = this.process = this.home = undefined;
    if (child?.exitCode === null) {
      process.kill(-child.pid, "SIGKILL");
      await once(child, "exit");
    }
    await browser?.close();
    if (home) await rm(home, { recursive: true, force: true, maxRetries: 5 });
  }
}
