// Adapts the server's code actions for the light bulb and the Refactor menu.

import * as vscode from "vscode";
import { askingTitle, questionsOf } from "./options";
import { Action, TransformParams } from "./protocol";

type Item = (vscode.CodeAction | vscode.Command) & { kind?: vscode.CodeActionKind; data?: TransformParams };

/** Enough for a menu to outlast those that VS Code asks for while it is open. */
const maxBoundCommands = 500;
const boundCommands: vscode.Disposable[] = [];
let boundCount = 0;

/**
 * A command that needs no arguments. VS Code forgets those of a menu that is still open when it asks
 * for the next, as it does when diagnostics arrive.
 */
function bind(command: string, argument: TransformParams): string {
  const id = `_${command}.${++boundCount}`; // The underscore hides it from the list of shortcuts.
  boundCommands.push(vscode.commands.registerCommand(id, () => vscode.commands.executeCommand(command, argument)));
  if (boundCommands.length > maxBoundCommands) boundCommands.shift()?.dispose();
  return id;
}

/**
 * Turns refactorings into our commands, because the client library would apply their edits
 * without a look at the version. An action's presets are followed by an entry that asks for options.
 */
export function toMenu(items: Item[], catalogue: Action[]): Item[] {
  return items.flatMap((item) => {
    const params = item.data;
    const action = catalogue.find(({ id }) => id === params?.action);
    if (!params || !action) return [item];

    const entry = (title: string, command: string, argument: TransformParams) =>
      Object.assign(new vscode.CodeAction(title, item.kind), { command: { title, command: bind(command, argument) } });
    const entries = [entry(item.title, "mlir-assist.applyTransformation", params)];

    // Only the first target, which is the nearest, gets the extra entry.
    const offers = items.flatMap(({ data }) => (data?.action === action.id ? [data] : []));
    const presets = offers.filter(({ position }) => position.line === offers[0]?.position.line);
    const question = questionsOf(action, presets[0] ?? params, "main");
    if (question.options.length > 0 && params === presets.at(-1))
      entries.push(entry(askingTitle(question), "mlir-assist.askAndApply", question.params));
    return entries;
  });
}
