// The view beside the editor that follows a search.

import * as vscode from "vscode";
import { chartOf } from "./chart";
import { showFailure } from "./messages";
import { BestSoFar, Optimization } from "./protocol";
import { Button, emptyPage, finishedBody, runningBody } from "./search-page";

type Handlers = Record<Button, () => Promise<void>>;

/** Only the latest search has a view. */
let latest: SearchPanel | undefined;

/** Opens when there is something to show, so that a refusal leaves the window as it was. */
export class SearchPanel {
  private readonly samples: BestSoFar[] = [];
  private outcome?: { result: Optimization; handlers: Handlers };
  private panel?: vscode.WebviewPanel;
  private isClosed = false;

  add(sample: BestSoFar): void {
    if (sample.best > 0) this.samples.push(sample); // A log scale has no zero.
    this.render();
  }

  finish(result: Optimization, handlers: Handlers): void {
    this.outcome = { result, handlers };
    this.render();
  }

  close(): void {
    this.isClosed = true;
    this.panel?.dispose();
  }

  private render(): void {
    if (this.isClosed) return;
    this.panel ??= SearchPanel.open(this);
    const chart = chartOf(this.samples);
    void this.panel.webview.postMessage(this.outcome ? finishedBody(chart, this.outcome.result) : runningBody(chart));
  }

  private static open(search: SearchPanel): vscode.WebviewPanel {
    const place = { viewColumn: latest?.column() ?? vscode.ViewColumn.Beside, preserveFocus: true };
    const panel = vscode.window.createWebviewPanel("mlir-assist.search", "Optimize Function", place, {
      enableScripts: true,
      localResourceRoots: [],
    });
    latest?.close();
    latest = search;
    panel.onDidDispose(() => (search.isClosed = true));
    // A hidden page is unloaded, and comes back empty.
    panel.webview.onDidReceiveMessage((message: Button | "loaded") =>
      message === "loaded" ? search.render() : search.outcome?.handlers[message]().catch(showFailure),
    );
    panel.webview.html = emptyPage();
    return panel;
  }

  private column(): vscode.ViewColumn | undefined {
    return this.isClosed ? undefined : this.panel?.viewColumn;
  }
}
