// Asks for an action's options, as the catalogue declares them.

import * as vscode from "vscode";
import { answerOf, assuming, Refusal, withoutLinks } from "./messages";
import { Action, OptionSpec, TransformParams } from "./protocol";

export const promptsOf = (action: Action) => action.options.filter((option) => option.prompt || option.required);

/** A preset's other options go along unasked, so what they assume must show. */
const assumedBy = (action: Action, { options }: TransformParams) =>
  assuming(action.options.filter(({ name }) => options?.[name]).map(({ assumption }) => assumption));

export const askingTitle = (action: Action, preset: TransformParams) =>
  `${action.title}${assumedBy(action, preset)}: choose ${promptsOf(action).map(({ name }) => name).join(", ")}...`;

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
  const { minimum = Number.MIN_SAFE_INTEGER, maximum = Number.MAX_SAFE_INTEGER } = option;
  if (numbers.some((number) => number < minimum)) throw new Refusal(`The minimum is ${minimum}.`);
  if (numbers.some((number) => number > maximum)) throw new Refusal(`The maximum is ${maximum}.`);
  return isList ? numbers : numbers[0];
}

async function ask(title: string, option: OptionSpec, initial: unknown): Promise<unknown> {
  if (option.type === "boolean" || option.type === "choice") {
    const values: (string | boolean)[] = option.choices ?? [false, true];
    const items = values.map((value) => ({ label: String(value), value }));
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
  const prompt = withoutLinks(option.description);
  return parse(option, await answerOf(vscode.window.showInputBox({ title, prompt, value, validateInput })));
}

/** The options already in `params` are the suggestions. */
export async function askForOptions(action: Action, params: TransformParams): Promise<TransformParams> {
  const options = { ...params.options };
  const title = action.title + assumedBy(action, params);
  for (const option of promptsOf(action))
    options[option.name] = await ask(`${title}: ${option.name}`, option, options[option.name] ?? option.default);
  return { ...params, options };
}
