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
  await code.notification("Cannot find mlir-assist on PATH. Run ./dev build");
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
  await code.notification("needs a trusted workspace");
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
