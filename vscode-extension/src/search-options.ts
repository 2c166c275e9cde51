// What a search may do: from the settings, or from prompts that start with them.

import * as vscode from "vscode";
import { assumptionsOf, Client } from "./client";
import { threadsFor } from "./job";
import { ask } from "./options";
import { OptionSpec, SearchOptions } from "./protocol";

export function configuredOptions(document: vscode.TextDocument): SearchOptions {
  const settings = vscode.workspace.getConfiguration("mlir-assist.optimize", document);
  return { budget: settings.get("budget", 30), approximate: settings.get("approximate", false), threads: threadsFor(document) };
}

export async function askForSearchOptions(client: Client, configured: SearchOptions): Promise<SearchOptions> {
  const askFor = (number: number, option: Omit<OptionSpec, "prompt">, initial?: unknown) =>
    ask(`Optimize Function: ${option.name} (${number}/4)`, { ...option, prompt: true }, initial);
  const [assumption] = assumptionsOf(client, [{ assumesNoAlias: true }]);

  const budget = await askFor(
    1,
    { name: "budget", type: "integer", minimum: 0, required: true, description: "Seconds to search for. 0 gives a first guess, and runs nothing." },
    configured.budget,
  );
  const input = await askFor(2, {
    name: "input",
    type: "string",
    description: "The input to tune for, with an entry for each argument, such as 512x64, 64x256, _. Leave it empty for a generated one.",
  });
  const approximate = await askFor(
    3,
    { name: "approximate", type: "boolean", description: "Whether math such as exp may be approximated" },
    configured.approximate,
  );
  const assumeNoAlias = await askFor(
    4,
    { name: "aliasing", type: "boolean", assumption, description: "If the assumption is false, the new code may give wrong results" },
    false,
  );
  return { ...configured, budget, inputs: input ? [input] : [], approximate, assumeNoAlias } as SearchOptions;
}
