// What a user does and sees in VS Code. All knowledge of its DOM is here.

import assert from "node:assert/strict";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";

/** Only a failing test waits this long. */
export const timeout = 90_000;

/** Calls `attempt` until it does not throw. */
export async function eventually(attempt) {
  const deadline = Date.now() + timeout;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await delay(50);
    }
  }
}

/** For a key press that VS Code may drop, and that is then repeated. */
const briefly = { timeout: 5000 };

/** VS Code shows no toast for a fourth notification within this time. */
const toastBurstMs = 800;

export class Workbench {
  lastToast = 0;

  constructor(page, folder) {
    this.page = page;
    this.folder = folder;
    this.editor = page.locator(".editor-group-container.active .editor-instance");
    this.tab = page.locator(".editor-group-container.active .tab.active");
    this.panel = page.locator(".part.panel");
    this.passes = page.locator(".part.sidebar", { hasText: "MLIR Passes" }).locator(".monaco-list-row");
    this.quickInput = page.locator(".quick-input-widget");
    this.hover = page.locator(".monaco-hover:visible");
    this.lightBulb = this.editor.locator(".lightBulbWidget:visible");
    this.menuRows = page.locator(".action-widget .monaco-list-row.action");
    this.webview = page.frameLocator("iframe.webview").frameLocator("#active-frame");
    this.tabs = page.getByRole("tab").and(page.locator(".tab"));
  }

  async ready() {
    await this.page.locator(".explorer-folders-view").getByText(".mlir").first().waitFor();
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  press(keys) {
    return this.page.keyboard.press(keys);
  }

  /** Waits for the server's status item to have this icon. */
  status(icon) {
    return this.page.locator(".statusbar-item", { hasText: "MLIR Assist" }).locator(`.codicon-${icon}`).waitFor();
  }

  /** Types `filter` into the open quick pick, and accepts the row that has `label`. */
  async pick(label, filter = label) {
    await this.quickInput.locator("input[type=text]").fill(filter);
    await this.quickInput.locator(".monaco-list-row.focused", { hasText: label }).waitFor();
    await this.press("Enter");
  }

  /** The text of the open quick pick's rows that match `filter`. */
  async rows(filter) {
    await this.quickInput.locator("input[type=text]").fill(filter);
    const rows = this.quickInput.locator(".monaco-list-row");
    await rows.and(this.page.locator(".focused", { hasText: filter })).waitFor();
    return (await rows.allInnerTexts()).join("\n");
  }

  /** Waits for the quick pick or input box with this title. */
  prompt(title) {
    return this.quickInput.locator(".quick-input-title", { hasText: title }).waitFor();
  }

  async answer(text) {
    await this.quickInput.locator("input[type=text]").fill(text);
    await this.press("Enter");
  }

  async acceptFileDialog(name) {
    await eventually(async () => {
      assert.equal(await this.quickInput.locator("input[type=text]").inputValue(), path.join(this.folder, name));
      assert.equal(await this.quickInput.locator(".monaco-progress-container.active").count(), 0);
    });
    await this.quickInput.getByRole("button", { name: "OK" }).click();
  }

  async quickAccess(filter, label) {
    // The list is made once, and may lack a file or command that is still on its way.
    await eventually(async () => {
      if (await this.quickInput.isVisible()) await this.press("Escape");
      await this.press("F1");
      await this.quickInput.locator("input[type=text]").fill(filter, briefly);
      await this.quickInput.locator(".monaco-list-row.focused", { hasText: label }).waitFor(briefly);
    });
    await this.press("Enter");
  }

  command(title) {
    return this.quickAccess(`>${title}`, title);
  }

  async open(name) {
    await this.quickAccess(path.join(this.folder, name), path.basename(name));
    await this.tab.filter({ hasText: path.basename(name) }).waitFor();
    await this.editor.locator(`.monaco-editor.focused[data-uri$="/${name}"]`).waitFor();
  }

  async create(name, text) {
    await writeFile(path.join(this.folder, name), text);
    await this.open(name);
    await this.expectText(text);
  }

  /** The lines on the screen, which the DOM holds in any order. */
  text(editor = this.editor) {
    return editor.evaluate((element) =>
      [...element.querySelectorAll(".view-lines:not(.line-delete) > .view-line")]
        .sort((a, b) => a.offsetTop - b.offsetTop)
        .map((line) => line.textContent.replaceAll("\u00a0", " "))
        .join("\n"),
    );
  }

  expectText(expected, editor) {
    const check = expected instanceof RegExp ? assert.match : assert.equal;
    return eventually(async () => check(await this.text(editor), expected));
  }

  /** Waits for auto-save. */
  saved(name, expected) {
    return eventually(async () => assert.equal(await readFile(path.join(this.folder, name), "utf8"), expected));
  }

  /** Waits for auto-save to write something other than `previous`, and returns that. */
  savedAfter(name, previous) {
    return eventually(async () => {
      const text = await readFile(path.join(this.folder, name), "utf8");
      assert.ok(text !== previous && text !== "");
      return text;
    });
  }

  /** The line and column, from 1, at which `needle` first starts. */
  find(needle, text) {
    return eventually(async () => {
      const lines = (text ?? (await this.text())).split("\n");
      const index = lines.findIndex((line) => line.includes(needle));
      assert.notEqual(index, -1, `no line has ${needle}`);
      return [index + 1, lines[index].indexOf(needle) + 1];
    });
  }

  expectCursorAt(line, column) {
    return this.page.locator(".statusbar").getByText(`Ln ${line}, Col ${column}`, { exact: true }).waitFor();
  }

  async expectCursorOn(needle) {
    await this.expectCursorAt(...(await this.find(needle)));
  }

  /** `text` is that of a document which the screen does not hold. */
  async moveTo(needle, text) {
    const [line, column] = await this.find(needle, text);
    await this.quickAccess(`:${line}:${column}`, `line ${line}`);
    await this.quickInput.waitFor({ state: "hidden" });
    await this.expectCursorAt(line, column);
  }

  async openMenu() {
    // VS Code abandons the request when diagnostics arrive.
    await eventually(async () => {
      if ((await this.menuRows.count()) === 0) await this.press("Control+Shift+R");
      await this.menuRows.first().waitFor(briefly);
    });
  }

  async chooseFromContextMenu(label) {
    await this.press("Shift+F10");
    const item = this.page.getByRole("menuitem", { name: label, exact: true });
    await item.hover();
    await this.press("Enter");
  }

  async clickLightBulb() {
    await this.lightBulb.click();
    await this.menuRows.first().waitFor();
  }

  async refactor(title) {
    await this.openMenu();
    // An overlay keeps the mouse off the menu.
    await eventually(async () => {
      const focused = await this.menuRows.and(this.page.locator(".focused")).allInnerTexts();
      if (focused[0]?.includes(title)) return;
      await this.press("ArrowDown");
      assert.fail(`the menu has no "${title}": ${await this.menuRows.allInnerTexts()}`);
    });
    await this.press("Enter");
  }

  /** Hovers at the cursor until `text` shows, since the server leaves out a preview that is late. */
  async showHover(text) {
    await eventually(async () => {
      await this.press("Escape");
      await this.command("Show or Focus Hover");
      await this.hover.getByText(text).first().waitFor(briefly);
    });
  }

  async paste(text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.press("Control+v");
    await this.expectText(text);
  }

  async replaceAndSave(text) {
    await this.press("Control+a");
    await this.paste(text);
    await this.press("Control+s");
  }

  /** Waits for the settings editor to show this value. */
  expectSetting(label, value) {
    const box = this.page.locator(".settings-editor .setting-item", { hasText: label }).locator("input");
    return eventually(async () => assert.equal(await box.inputValue(), value));
  }

  /** Waits until the rows of the passes view match these patterns. */
  expectPasses(patterns) {
    return eventually(async () => {
      const rows = await this.passes.allInnerTexts();
      assert.equal(rows.length, patterns.length, rows.join("\n"));
      patterns.forEach((pattern, index) => assert.match(rows[index], pattern));
    });
  }

  async trustWorkspace() {
    await this.command("Workspaces: Manage Workspace Trust");
    await this.page.getByRole("button", { name: /^Trust\b/ }).first().click();
    await this.page.getByText("You trust this folder").waitFor();
    await this.press("Escape");
  }

  /** Counts highlighted lines from within the page, since polling could miss them. */
  async watchHighlights() {
    const counts = await this.editor.evaluateHandle((editor) => {
      const counts = { most: 0, now: 0 };
      new globalThis.MutationObserver(() => {
        counts.now = editor.querySelectorAll(".view-overlays [class*=TextEditorDecorationType]").length;
        counts.most = Math.max(counts.most, counts.now);
      }).observe(editor, { subtree: true, childList: true });
      return counts;
    });
    return () => counts.jsonValue();
  }

  lens(title) {
    return this.editor.locator(".codelens-decoration a", { hasText: title });
  }

  titleButton(label) {
    return this.page.locator(".editor-group-container.active .editor-actions .action-label", { hasText: label });
  }

  async notification(text) {
    const toast = this.page.locator(".notification-toast", { hasText: text }).first();
    await toast.waitFor();
    this.lastToast = Date.now();
    return toast;
  }

  /** Those that are on the screen. */
  notifications() {
    return this.page.locator(".notification-toast .notification-list-item-message").allInnerTexts();
  }

  async reset() {
    await this.press("Escape");
    await this.command("Notifications: Clear All Notifications");
    await delay(Math.max(0, this.lastToast + toastBurstMs - Date.now()));
  }

  async screenshot(file, options) {
    await mkdir(path.dirname(file), { recursive: true });
    await this.page.screenshot({ path: file, ...options });
  }

  /** For a person to look at. */
  shoot(name) {
    return this.screenshot(fileURLToPath(new URL(`../../build/screenshots/${name}.png`, import.meta.url)));
  }
}
