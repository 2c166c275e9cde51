// A prompt for free text that completes the word at its end.

import * as vscode from "vscode";
import { withoutIcons } from "./messages";
import { Completion } from "./protocol";

/** Dashes before it are no part of it. */
const lastWord = (text: string) => /[a-z\d][\w-]*$/i.exec(text)?.[0] ?? "";

/** What stands in braces, or after a `=`, belongs to the word before. A bracket after the `=` starts anew. */
const takesWord = (text: string) => !/\{[^}]*$|=[^\s(]*$|="[^"(]*$|='[^'(]*$|[})]$/.test(text);

type Item = vscode.QuickPickItem & { word?: string };

function itemsFor(text: string, completions: Completion[]): Item[] {
  const typed = lastWord(text);
  const matches = takesWord(text) ? completions.filter(({ label }) => label.includes(typed) && label !== typed) : [];
  matches.sort((a, b) => Number(b.label.startsWith(typed)) - Number(a.label.startsWith(typed)));
  const items = matches.map(({ label, detail }) => ({ label, description: withoutIcons(detail), word: label, alwaysShow: true }));
  const isUnfinished = typed !== "" && items.length > 0 && !completions.some(({ label }) => label === typed);
  const whole = { label: withoutIcons(text), description: "Enter to accept", alwaysShow: true };
  return isUnfinished || text.trim() === "" ? items : [whole, ...items];
}

/** Enter completes a word that is unfinished, and otherwise accepts the text. */
export function askCompleting(title: string, placeholder: string, value: string, completions: Completion[]): Promise<string | undefined> {
  const pick = Object.assign(vscode.window.createQuickPick<Item>(), { title, placeholder, value });
  const update = () => (pick.items = itemsFor(pick.value, completions));
  update();
  pick.onDidChangeValue(update);
  pick.show();
  return new Promise<string | undefined>((resolve) => {
    pick.onDidHide(() => resolve(undefined));
    pick.onDidAccept(() => {
      const word = pick.activeItems[0]?.word;
      const typed = lastWord(pick.value);
      if (!word || word === typed || !word.includes(typed)) return resolve(pick.value);
      pick.value = pick.value.slice(0, pick.value.length - typed.length) + word;
      update();
    });
  }).finally(() => pick.dispose());
}
