// Runs a file's tests in one VS Code, since starting it takes longer than any of them.

import { cp } from "node:fs/promises";
import path from "node:path";
import { after, before, test } from "node:test";
import { CodeServer, root } from "./code-server.mjs";

/** Returns a function that declares a test. One that fails leaves a screenshot and logs in build/. */
export function session(options) {
  const codeServer = new CodeServer();
  let workbench;
  let failed = false;
  before(async () => (workbench = await codeServer.start(options)));
  after(() => codeServer.stop());
  return (name, body) =>
    test(name, async (context) => {
      // The window is in an unknown state, and each further time-out would take long.
      if (failed) return context.skip("an earlier test failed");
      try {
        await body(workbench, codeServer);
        await workbench.reset();
      } catch (error) {
        failed = true;
        const file = path.join(root, "build/editor-failures", `${name.replace(/\W+/g, "-")}.png`);
        await workbench.screenshot(file);
        await cp(path.join(codeServer.home, "data/logs"), path.join(path.dirname(file), "logs"), { recursive: true });
        context.diagnostic(`screenshot: ${file}`);
        throw error;
      }
    });
}
