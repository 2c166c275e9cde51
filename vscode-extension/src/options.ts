// Asks for an action's options, as the catalogue declares them.

import * as vscode from "vscode";
import { askCompleting } from "./completing";
import { answerOf, assuming, Refusal, withoutLinks } from "./messages";
import { Action, OptionSpec, TransformParams } from "./protocol";

/** Options to ask for. Those already in `params` are the suggestions. */
export interface Question {
  action: Action;
  params: TransformParams;
  options: OptionSpec[];
}

/** An assumption that the preset makes is in every title, and not asked for again. */
export function questionsOf(action: Action, params: TransformParams, which: "main" | "all"): Question {
  const options = action.options
    .filter(({ prompt, required }) => which === "all" || prompt || required)
    .filter(({ name, assumption }) => !(assumption && params.options?.[name]));
  return { action, params, options };
}

const titleOf = (action: Action, options: TransformParams["options"]) =>
  action.title + assuming(action.options.filter(({ name }) => options?.[name]).map(({ assumption }) => assumption));

export const askingTitle = ({ action, params, options }: Question) =>
  `${titleOf(action, params.options)}: choose ${options.map(({ name }) => name).join(", ")}...`;

/** Empty text leaves the choice to the server. */
function parse(option: OptionSpec, text: string): unknown {
  if (text.trim() === "" && option.required) throw new Refusal("Enter a value.");
  if (text.trim() === "") return undefined;
  if (option.type === "string") return text;

  const isList = option.type === "integer-list";
  const words = isList ? text.trim().split(/\s*,\s*|\s+/) : [text.trim()];
  const numbers = words.map(Number);
  if (!words.every((word) => /^-?\d+$/.test(word)))
    throw new Refusal(isList ? "Enter integers, separated by commas." : "Enter an integer.");
  const { minimum = Number.MIN_SAFE_INTEGER } = option;
  if (numbers.some((number) => number < minimum)) throw new Refusal(`The minimum is ${minimum}.`);
  if (!numbers.every(Number.isSafeInteger)) throw new Refusal("That is too large.");
  return isList ? numbers : numbers[0];
}

export async function ask(title: string, option: OptionSpec, initial: unknown): Promise<unknown> {
  if (option.type === "boolean" || option.type === "choice") {
    const values: (string | boolean)[] = option.choices ?? [false, true];
    const label = (value: string | boolean) =>
      option.assumption ? `Assume ${value ? option.assumption : "nothing"}` : String(value);
    const items = values.map((value) => ({ label: label(value), value }));
    items.sort((a, b) => Number(b.value === initial) - Number(a.value === initial));
    return (await answerOf(vscode.window.showQuickPick(items, { title, placeHolder: option.description }))).value;
  }
  const validateInput = (text: string) => {
    try {
      return void parse(option, text);
    } catch (error) {
      return (error as Refusal).message;
    }
  };
  const value = [initial ?? []].flat().map(String).join(", ");
  if (option.completions) return parse(option, await answerOf(askCompleting(title, option.description, value, option.completions)));
  const prompt = withoutLinks(option.description);
  return parse(option, await answerOf(vscode.window.showInputBox({ title, prompt, value, validateInput })));
}

export async function askForOptions({ action, params, options }: Question): Promise<TransformParams> {
  const answers = { ...params.options };
  for (const [index, option] of options.entries()) {
    const progress = options.length > 1 ? ` (${index + 1}/${options.length})` : "";
    const title = `${titleOf(action, answers)}: ${option.name}${progress}`;
    answers[option.name] = await ask(title, option, answers[option.name] ?? option.default);
  }
  return { ...params, options: answers };
}
