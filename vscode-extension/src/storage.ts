// What is kept about a document when its window closes: a folder of files.

import { createHash } from "node:crypto";
import * as fs from "node:fs";
import * as path from "node:path";
import * as vscode from "vscode";

const keepMs = 30 * 24 * 60 * 60 * 1000;

export const digest = (text: string) => createHash("sha256").update(text).digest("hex");

/** Synchronous, so that what is stored never lags behind the document. */
export class Storage {
  constructor(private readonly root: string) {
    fs.mkdirSync(root, { recursive: true });
    for (const folder of fs.readdirSync(root).map((name) => path.join(root, name)))
      if (fs.statSync(folder).mtimeMs < Date.now() - keepMs) fs.rmSync(folder, { recursive: true, force: true });
  }

  has(uri: vscode.Uri, name: string): boolean {
    return fs.existsSync(this.pathOf(uri, name));
  }

  read(uri: vscode.Uri, name: string): string {
    return fs.readFileSync(this.pathOf(uri, name), "utf8");
  }

  write(uri: vscode.Uri, name: string, text: string): void {
    fs.mkdirSync(this.pathOf(uri), { recursive: true });
    fs.writeFileSync(this.pathOf(uri, "partial"), text);
    fs.renameSync(this.pathOf(uri, "partial"), this.pathOf(uri, name));
  }

  copy(from: vscode.Uri, to: vscode.Uri): void {
    if (fs.existsSync(this.pathOf(from))) fs.cpSync(this.pathOf(from), this.pathOf(to), { recursive: true });
  }

  remove(uri: vscode.Uri): void {
    fs.rmSync(this.pathOf(uri), { recursive: true, force: true });
  }

  private pathOf(uri: vscode.Uri, name = ""): string {
    return path.join(this.root, digest(uri.toString()), name);
  }
}
