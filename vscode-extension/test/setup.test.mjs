// Finding the server, starting from an untrusted workspace that brings its own.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { rm, symlink } from "node:fs/promises";
import path from "node:path";
import { folderName, serverPath } from "./code-server.mjs";
import { session } from "./session.mjs";
import { eventually } from "./workbench.mjs";

/** The real server, behind a script that leaves NAME.ran in the home folder. */
const wrapper = (name) => `#!/bin/sh\ntouch ~/${name}.ran\nexec ~/real-server "$@"\n`;
const workspaceSettings = {
  "mlir-assist.serverPath": `~/${folderName}/tools/by-workspace`,
  "mlir-assist.baseServerPath": `~/${folderName}/tools/base`,
};
const ran = (home, name) => existsSync(path.join(home, `${name}.ran`));

const scenario = session({
  trusted: false,
  server: "${workspaceFolder}/tools/by-user",
  files: {
    ".vscode/settings.json": JSON.stringify(workspaceSettings),
    "tools/failing": "#!/bin/sh\necho 'libMLIR.so: no such file' >&2\nexit 127\n",
    "tools/base": wrapper("base"),
    "tools/by-user": wrapper("by-user"),
    "tools/by-workspace": wrapper("by-workspace"),
  },
  // Only its identity matters.
  extensions: [{ publisher: "llvm-vs-code-extensions", name: "vscode-mlir", version: "0.0.1", engines: { vscode: "^1.91.0" } }],
});

scenario("says how to get a missing server, and mentions LLVM's extension", async (code, { home }) => {
  await symlink(serverPath, path.join(home, "real-server"));
  await code.open("sum.mlir");
  await code.notification("LLVM's MLIR extension");
  await code.notification("Cannot find mlir-assist on PATH. Install this extension's linux-x64 package");
  await code.status("error");
});

scenario("takes the server from PATH while the workspace is untrusted", async (code, { home }) => {
  await symlink(serverPath, path.join(home, "bin/mlir-assist"));
  await code.command("MLIR: Restart Server");
  await code.status("check");
  assert.deepEqual([ran(home, "by-user"), ran(home, "by-workspace")], [false, false]);
});

scenario("runs no code while the workspace is untrusted", async (code, { home }) => {
  await code.moveTo("scf.for");
  await code.refactor("Unroll by 2");
  await code.expectText(/step %c2/);
  assert.ok(!ran(home, "base"));
  await code.command("MLIR: Check and Time Last Transformation");
  await code.notification("Check and Time runs the code, so it needs a trusted workspace");
  await code.reset();
  await code.command("MLIR: Update Checks of File");
  await code.notification("Update Checks runs the code, so it needs a trusted workspace");
  await code.reset();
  await code.command("MLIR: Optimize Function");
  await code.notification("Optimize Function runs the code, so it needs a trusted workspace");
  await code.reset();
  await code.command("MLIR: Trace with Project's Tool...");
  await code.notification("Tracing with the project's tool runs the code, so it needs a trusted workspace");
  await code.reset();
  await code.create("lit.mlir", "// RUN: touch ~/test.ran\n");
  await code.lens("Run test").click();
  await code.notification("A test runs the code, so it needs a trusted workspace");
  assert.ok(!ran(home, "test"));
  await code.open("sum.mlir");
});

scenario("takes the workspace's server once it is trusted", async (code, { home }) => {
  await code.trustWorkspace();
  await eventually(() => assert.ok(ran(home, "by-workspace")));
  await code.open("sum.mlir");
  await code.status("check");
  await eventually(() => assert.ok(ran(home, "base")));
});

scenario("follows a change of the setting, and expands ${workspaceFolder}", async (code, { home }) => {
  await rm(path.join(home, "by-user.ran"), { force: true });
  await code.open(".vscode/settings.json");
  await code.replaceAndSave("{}");
  await eventually(() => assert.ok(ran(home, "by-user")));
});

scenario("says why a dialect plugin does not load", async (code, codeServer) => {
  await code.replaceAndSave(JSON.stringify({ "mlir-assist.dialectPlugins": ["./no such.so"] }));
  await code.notification(`cannot load the dialect plugin ${codeServer.folder}/no such.so`);
});

const llvmTool = (name) => `/usr/lib/llvm-22/bin/${name}`;

/** Corrects the path, which must bring the server back without a word. */
async function recover(code, codeServer, server = serverPath) {
  await code.reset();
  await codeServer.setMachineSettings({ "mlir-assist.serverPath": server });
  await code.status("check");
  await code.moveTo("scf.for");
  await code.openMenu();
  assert.deepEqual(await code.notifications(), []);
}

scenario("shows what a server says as it ends, and opens the setting", async (code, codeServer) => {
  // One change at a time, since each starts the server anew.
  await code.replaceAndSave("{}");
  await code.open("sum.mlir");
  await code.status("check");
  await codeServer.setMachineSettings({ "mlir-assist.serverPath": "tools/failing" });
  const toast = await code.notification("failing ended at start with status 127: libMLIR.so: no such file");
  await toast.getByRole("button", { name: "Open Setting" }).click();
  await code.expectSetting("Server Path", "tools/failing");
  await code.press("Escape");
  await code.open("sum.mlir");
  await recover(code, codeServer);
});

scenario("recovers from a program that never answers", async (code, codeServer) => {
  await codeServer.setMachineSettings({ "mlir-assist.serverPath": llvmTool("mlir-opt") });
  await code.notification("mlir-opt has not answered");
  assert.ok(await codeServer.descendant("mlir-opt"));
  await recover(code, codeServer);
  assert.equal(await codeServer.descendant("mlir-opt"), undefined);
});

scenario("recovers from the stock server, and expands ${userHome}", async (code, codeServer) => {
  await codeServer.setMachineSettings({ "mlir-assist.serverPath": llvmTool("mlir-lsp-server") });
  await code.notification("is a language server, but not mlir-assist");
  await code.status("error");
  await recover(code, codeServer, "${userHome}/real-server");
  await eventually(async () => assert.equal(await codeServer.descendant("mlir-lsp-server"), undefined));
});

scenario("changes the path of a running server quietly, and expands ${env:NAME}", async (code, codeServer) => {
  await rm(path.join(codeServer.home, "by-user.ran"));
  await recover(code, codeServer, `\${env:HOME}/${folderName}/tools/by-user`);
  await eventually(() => assert.ok(ran(codeServer.home, "by-user")));
  await code.status("check");
  assert.deepEqual(await code.notifications(), []);
  await codeServer.setMachineSettings({ "mlir-assist.serverPath": "${env:ABSENT}/mlir-assist" });
  await code.notification("${env:ABSENT}, which is not set");
  await recover(code, codeServer);
});

scenario("turns the server off, and keeps the colours", async (code, codeServer) => {
  await codeServer.setWorkspaceSettings({ "mlir-assist.enable": false });
  await eventually(async () => assert.equal(await codeServer.descendant("mlir-assist"), undefined));
  await code.open("tail.mlir");
  await eventually(async () => {
    const token = code.editor.getByText("func.func", { exact: true }).first();
    assert.doesNotMatch(await token.getAttribute("class"), /\bmtk1\b/);
  });
  await code.command("MLIR: Why Not Here?");
  await code.notification("mlir-assist.enable turns the server off");
  await codeServer.setWorkspaceSettings({});
  await code.status("check");
});
