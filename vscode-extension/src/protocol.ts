// The server's own requests, as docs/protocol.md describes them.

import { Diagnostic, Position, ProgressType, Range, RequestType, RequestType0, WorkspaceEdit } from "vscode-languageclient";

type InDocument<Params> = Params & { textDocument: { uri: string; version: number } };

export type Cursor = InDocument<{ position: Position }>;
export type TransformParams = Cursor & { action: string; options?: Record<string, unknown> };
export type MenuEntry = Omit<TransformParams, "textDocument"> & { title: string; refusal?: string };
/** What an edit promises. The server makes it, and takes it back to check the edit. */
export type Guarantee = { exactness: "exact" | "rounding" | "approximate" | "upstream"; assumesNoAlias: boolean };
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

export interface ScriptRun {
  summary: string;
  /** The payload afterwards. Missing if the script failed. */
  text?: string;
  handles: { name: string; ranges: Range[] }[];
  messages: { uri: string; diagnostic: Diagnostic }[];
  lacksPayload: boolean;
}

export type Completion = { label: string; detail: string };

export interface OptionSpec {
  name: string;
  description: string;
  type: "integer" | "integer-list" | "boolean" | "choice" | "string";
  default?: unknown;
  minimum?: number;
  choices?: string[];
  completions?: Completion[];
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

export interface SearchOptions {
  budget: number;
  approximate: boolean;
  threads: number;
  assumeNoAlias?: boolean;
  inputs?: string[];
}

type OptimizeParams = SearchOptions & {
  textDocument: { uri: string };
  position?: Position;
  workDoneToken: string;
  partialResultToken: string;
};

export interface Optimization {
  /** Missing if nothing is faster. */
  edit?: WorkspaceEdit;
  recipe: { steps: unknown[] } | null;
  guarantee: Guarantee;
  function: string;
  summary: string;
  report: string;
  steps: string[];
  timing?: { speed: { unit: string; rate: number; peak: number } | null };
}

/** Both are in seconds. */
export type BestSoFar = { elapsed: number; best: number };

const request = <Params, Result>(name: string) => new RequestType<Params, Result, void>(`mlir-assist/${name}`);

export const actionsRequest = new RequestType0<Action[], void>("mlir-assist/actions");
export const listRequest = request<Cursor & { exhaustive: boolean }, MenuEntry[]>("list");
export const transformRequest = request<TransformParams, TransformResult>("transform");
export const runRecipeRequest = request<InDocument<{ recipe: unknown }>, RecipeResult>("runRecipe");
export const runScriptRequest = request<Cursor & { payload?: { uri: string; text: string } }, ScriptRun>("runScript");
export const compareRequest = request<Versions & { time: boolean; threads: number; workDoneToken: string }, Comparison>("compare");
export const optimizeRequest = request<OptimizeParams, Optimization>("optimize");
export const extractRequest = request<Cursor, { text: string; summary: string }>("extract");
export const bestSoFarProgress = new ProgressType<BestSoFar>();
