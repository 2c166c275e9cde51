// The HTML that shows a search and its result.

import { randomUUID } from "node:crypto";
import { Guarantee, Optimization } from "./protocol";

export type Button = "preview" | "saveRecipe";

const style = `
  body { max-width: 44em; line-height: 1.4; overflow-wrap: anywhere; }
  h1 { font-size: 1.25em; }
  figure { margin: 1em 0; max-width: 36em; }
  figcaption, summary { color: var(--vscode-descriptionForeground); }
  text { fill: var(--vscode-descriptionForeground); font-size: 11px; }
  line { stroke: var(--vscode-charts-lines); stroke-width: 0.5; }
  path { stroke: var(--vscode-charts-blue); stroke-width: 2; fill: none; }
  circle { fill: var(--vscode-charts-blue); }
  ol { padding-left: 2em; }
  pre { white-space: pre-wrap; }
  button {
    margin-right: 0.5em; padding: 0.3em 1em; font: inherit; cursor: pointer;
    color: var(--vscode-button-foreground); background: var(--vscode-button-background);
    border: 1px solid var(--vscode-button-border, transparent); border-radius: 2px;
  }`;

const script = `
  const extension = acquireVsCodeApi();
  addEventListener("message", ({ data }) => (document.body.innerHTML = data));
  addEventListener("click", ({ target }) => target.matches("button") && extension.postMessage(target.name));
  extension.postMessage("loaded");`;

/** Its body comes in messages, since a new page for each candidate would flicker. */
export function emptyPage(): string {
  const nonce = randomUUID();
  return `<!DOCTYPE html>
    <html lang="en"><head>
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy"
        content="default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'">
      <style nonce="${nonce}">${style}</style>
      <script nonce="${nonce}">${script}</script>
    </head><body></body></html>`;
}

const escape = (text: string) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
const element = (tag: string, text: string) => `<${tag}>${escape(text)}</${tag}>`;
const button = (name: Button, label: string) => `<button name="${name}">${label}</button>`;

const promises: Record<Guarantee["exactness"], string> = {
  exact: "Results have the same bits.",
  rounding: "Floats may round differently.",
  approximate: "Floats may round differently, and math is approximate.",
  upstream: "Results depend on an upstream pass or script.",
};

function speedOf({ timing }: Optimization): string {
  if (!timing?.speed) return "";
  const { rate, unit, peak } = timing.speed;
  return element("p", `${rate.toFixed(1)} ${unit}, ${Math.round((100 * rate) / peak)}% of this machine's measured peak.`);
}

export const runningBody = (chart: string) => element("h1", "Searching...") + chart;

export function finishedBody(chart: string, result: Optimization): string {
  const { summary, edit, guarantee, steps, report } = result;
  const head = element("h1", summary) + chart + speedOf(result);
  // The report says what stood in the way.
  if (!edit) return head + element("pre", report);
  return `${head}
    ${element("p", promises[guarantee.exactness])}
    <p>${button("preview", "Open Diff")}${button("saveRecipe", "Save Recipe...")}</p>
    <ol>${steps.map((step) => element("li", step)).join("")}</ol>
    <details><summary>Full report</summary>${element("pre", report)}</details>`;
}
