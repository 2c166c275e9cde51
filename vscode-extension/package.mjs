// Writes build/mlir-assist.vsix. Given the FOLDER of the self-contained server, it
// writes FOLDER.vsix instead, which is for this platform and has that server inside.

import { cp, rm } from "node:fs/promises";
import { createVSIX } from "@vscode/vsce";

const [standalone] = process.argv.slice(2);
const options = { dependencies: false, allowMissingRepository: true };

// An interrupted run may have left it.
const removeServer = () => rm("dist/server", { recursive: true, force: true });
await removeServer();
if (standalone) {
  await cp(`${standalone}/bin/mlir-assist`, "dist/server/mlir-assist");
  await cp(`${standalone}/licenses`, "dist/server/licenses", { recursive: true });
  await createVSIX({ ...options, target: `linux-${process.arch}`, packagePath: `${standalone}.vsix` });
  await removeServer();
} else {
  await createVSIX({ ...options, packagePath: "../build/mlir-assist.vsix" });
}
