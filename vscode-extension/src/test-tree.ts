// The Test Explorer's items: folders, the lit tests in them, and their chunks.

import * as vscode from "vscode";
import { Position } from "vscode-languageclient";
import { editableMlir } from "./client";
import { withoutIcons } from "./messages";
import { Server } from "./server";
import { ListedTest, listTestsRequest } from "./test-protocol";

const pattern = "**/*.mlir";
/** The server answers nothing else about names while it reads these. */
const filesPerRequest = 100;
const typingPauseMs = 500;

export const childrenOf = (items: vscode.TestItemCollection) => [...items].map(([, item]) => item);

export class TestTree {
  readonly controller = vscode.tests.createTestController("mlir-assist", "MLIR");
  private readonly files = new Map<string, { item: vscode.TestItem; chunks: ListedTest["chunks"] }>();
  private readonly timers = new Map<string, NodeJS.Timeout>();

  constructor(private readonly server: Server) {
    this.controller.resolveHandler = (item) => (item ? this.showChunks(item) : this.discover());
    this.controller.refreshHandler = () => this.discover();
  }

  /** Keeps the items up to date until the results are disposed. */
  watch(): vscode.Disposable[] {
    const watcher = vscode.workspace.createFileSystemWatcher(pattern);
    const changed = (document: vscode.TextDocument) => vscode.languages.match(editableMlir, document) && this.updateSoon(document.uri);
    vscode.workspace.textDocuments.forEach(changed);
    return [
      this.controller,
      watcher,
      ...[watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete].map((event) => event((uri) => this.updateSoon(uri))),
      ...[vscode.workspace.onDidOpenTextDocument, vscode.workspace.onDidCloseTextDocument].map((event) => event(changed)),
      vscode.workspace.onDidChangeTextDocument(({ document }) => changed(document)),
    ];
  }

  isFile = (item: vscode.TestItem) => this.files.get(item.id)?.item === item;

  /** The chunk that holds `position`, or else the file. */
  itemAt(uri: vscode.Uri, position?: Position): vscode.TestItem | undefined {
    const file = this.files.get(uri.toString());
    const index = position && file?.chunks.findIndex(({ range }) => position.line <= range.end.line);
    return file?.item.children.get(`${index}`) ?? file?.item;
  }

  async update(uris: vscode.Uri[]): Promise<void> {
    const client = await this.server.client();
    for (let first = 0; first < uris.length; first += filesPerRequest) {
      const some = uris.slice(first, first + filesPerRequest);
      const tests = await client.sendRequest(listTestsRequest, { uris: some.map(String) });
      for (const uri of some) {
        const test = tests.find((test) => test.uri === uri.toString());
        if (!test) this.remove(uri.toString());
        else this.add(uri, test, client.protocol2CodeConverter.asRange(test.range));
      }
    }
  }

  private updateSoon(uri: vscode.Uri): void {
    const id = uri.toString();
    clearTimeout(this.timers.get(id));
    const update = () => {
      this.timers.delete(id);
      // The status bar tells of a server that is not running.
      this.update([uri]).catch((error: Error) => this.server.log.debug(error.message));
    };
    this.timers.set(id, setTimeout(update, typingPauseMs));
  }

  async discover(): Promise<void> {
    const known = [...this.files.keys()].map((id) => vscode.Uri.parse(id));
    const found = await vscode.workspace.findFiles(pattern);
    await this.update([...known, ...found.filter((uri) => !this.files.has(uri.toString()))]);
  }

  private add(uri: vscode.Uri, { chunks }: ListedTest, range: vscode.Range): void {
    const item = this.files.get(uri.toString())?.item ?? this.create(uri);
    this.files.set(item.id, { item, chunks });
    Object.assign(item, { range, canResolveChildren: chunks.length > 0 });
    // A large project has too many chunks to make an item for each.
    const isOpen = vscode.workspace.textDocuments.some((document) => document.uri.toString() === item.id);
    if (isOpen || item.children.size > 0) this.showChunks(item);
  }

  private create(uri: vscode.Uri): vscode.TestItem {
    const item = this.controller.createTestItem(uri.toString(), withoutIcons(uri.path.split("/").at(-1) ?? ""), uri);
    const root = vscode.workspace.getWorkspaceFolder(uri);
    const above = vscode.Uri.joinPath(uri, "..");
    const isTop = !root || uri.path === root.uri.path || (above.path === root.uri.path && vscode.workspace.workspaceFolders?.length === 1);
    (isTop ? this.controller.items : (this.folderAt(above) ?? this.create(above)).children).add(item);
    return item;
  }

  private folderAt(uri: vscode.Uri, items = this.controller.items): vscode.TestItem | undefined {
    const id = uri.toString();
    const above = childrenOf(items).find((item) => id.startsWith(`${item.id}/`));
    return items.get(id) ?? (above && this.folderAt(uri, above.children));
  }

  private remove(id: string): void {
    for (let item = this.files.get(id)?.item; item; ) {
      const { parent } = item;
      (parent?.children ?? this.controller.items).delete(item.id);
      item = parent?.children.size === 0 ? parent : undefined;
    }
    this.files.delete(id);
  }

  private showChunks(file: vscode.TestItem): void {
    const chunks = this.files.get(file.id)?.chunks.map(({ name, position: { line } }, index) => {
      const item = file.children.get(`${index}`) ?? this.controller.createTestItem(`${index}`, "", file.uri);
      return Object.assign(item, { label: withoutIcons(name), range: new vscode.Range(line, 0, line, 0) });
    });
    if (chunks) file.children.replace(chunks);
  }
}
