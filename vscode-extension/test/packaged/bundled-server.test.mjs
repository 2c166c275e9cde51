// The .vsix that has the server inside, installed with no setting and no server on PATH.
// `./dev` names it in VSIX.

import assert from "node:assert/strict";
import { readFile, readlink, realpath, symlink } from "node:fs/promises";
import path from "node:path";
import { test } from "node:test";
import { root, serverPath } from "../code-server.mjs";
import { session } from "../session.mjs";
import { eventually } from "../workbench.mjs";

const withPlugin = { "mlir-assist.dialectPlugins": [path.join(root, "build/tests/server/libToyPlugin.so")] };

const scenario = session({
  server: "",
  files: {
    ".vscode/settings.json": "{}",
    "squares.mlir": await readFile(path.join(root, "examples/downstream/squares.mlir"), "utf8"),
  },
});

const runningServer = async (codeServer) => readlink(`/proc/${await codeServer.descendant("mlir-assist")}/exe`);

test("has the version of its server", async () => {
  const { version } = JSON.parse(await readFile(path.join(root, "vscode-extension/package.json"), "utf8"));
  assert.equal(path.basename(process.env.VSIX), `mlir-assist-${version}-linux-${process.arch}.vsix`);
});

scenario("applies and checks an action with nothing else installed", async (code, codeServer) => {
  await code.open("sum.mlir");
  await code.status("check");
  await code.moveTo("scf.for");
  await code.refactor("Unroll by 2");
  await code.expectText(/step %c2/);
  await code.command("MLIR: Check and Time Last Transformation");
  await code.notification(/same/i);

  const server = await runningServer(codeServer);
  assert.match(server, /\/extensions\/mlir-assist\.[^/]+\/dist\/server\/mlir-assist$/);
  assert.match(await readFile(path.join(server, "../licenses/llvm-and-mlir.txt"), "utf8"), /LLVM Exceptions/);
});

scenario("says what to do about a plugin", async (code) => {
  await code.open(".vscode/settings.json");
  await code.replaceAndSave(JSON.stringify(withPlugin));
  await code.notification(/this server is self-contained.*mlir-assist\.serverPath/);
});

scenario("loads the plugin in the server on PATH", async (code, codeServer) => {
  await symlink(serverPath, path.join(codeServer.home, "bin/mlir-assist"));
  await code.open("squares.mlir");
  await code.command("MLIR: Restart Server");
  await code.status("check");
  await code.moveTo("affine.for");
  await code.refactor("Hoist");
  await code.expectText(/toy\.square.*\n *affine\.for/);
  assert.equal(await runningServer(codeServer), await realpath(serverPath));
});

scenario("prefers its own server to that one without plugins", async (code, codeServer) => {
  await code.open(".vscode/settings.json");
  await code.replaceAndSave("{}");
  await eventually(async () => assert.match(await runningServer(codeServer), /\/dist\/server\/mlir-assist$/));
});
