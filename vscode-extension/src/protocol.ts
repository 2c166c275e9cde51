// The server's own requests, as docs/protocol.md describes them.

import { Position, Range, RequestType, RequestType0, WorkspaceEdit } from "vscode-languageclient";

type InDocument<Params> = Params & { textDocument: { uri: string; version: number } };

export type Cursor = InDocument<{ position: Position }>;
export type TransformParams = Cursor & { action: string; options?: Record<string, unknown> };
export type MenuEntry = Omit<TransformParams, "textDocument"> & { title: string; refusal?: string };
/** What an edit promises. The server makes it, and takes it back to check the edit. */
export type Guarantee = { exactness: string; assumesNoAlias: boolean };
/** `guarantee` has one for each edit that leads from `before` to `after`. */
export type Versions = { before: string; after: string; guarantee?: Partial<Guarantee>[] };

export interface TransformResult {
  edit: WorkspaceEdit;
  title: string;
  summary: string;
  guarantee: Guarantee;
  handles: Record<string, Range[]>;
  step: unknown;
}

export interface StepReport {
  action: string;
  applied: { line: number; summary: string }[];
  refused: { line?: number; reason: string }[];
  unparsed: string[];
  assumption?: string;
}

export type RecipeResult = Pick<TransformResult, "edit" | "guarantee"> & { steps: StepReport[] };

export interface OptionSpec {
  name: string;
  description: string;
  type: "integer" | "integer-list" | "boolean" | "choice" | "string";
  default?: unknown;
  minimum?: number;
  choices?: string[];
  prompt: boolean;
  required?: boolean;
  /** What setting the option takes for granted. It reads on from "assuming". */
  assumption?: string;
}

export interface Action {
  id: string;
  title: string;
  cursor: string;
  handles: string[];
  options: OptionSpec[];
}

export interface Comparison {
  verdict: "same" | "different" | "could-not-run";
  summary: string;
  report: string;
}

const request = <Params, Result>(name: string) => new RequestType<Params, Result, void>(`mlir-assist/${name}`);

export const actionsRequest = new RequestType0<Action[], void>("mlir-assist/actions");
export const listRequest = request<Cursor & { exhaustive: boolean }, MenuEntry[]>("list");
export const transformRequest = request<TransformParams, TransformResult>("transform");
export const runRecipeRequest = request<InDocument<{ recipe: unknown }>, RecipeResult>("runRecipe");
export const compareRequest = request<Versions & { time: boolean; workDoneToken: string }, Comparison>("compare");
