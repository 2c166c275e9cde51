// The requests for traces, as docs/protocol.md describes them.

import { Position, RequestType } from "vscode-languageclient";

export interface TraceParams {
  textDocument: { uri: string };
  position?: Position;
  pipeline?: string;
  /** Empty for that of the RUN line. */
  tool?: string;
}

export interface Step {
  pass: string;
  status: "changed" | "unchanged" | "unknown" | "failed";
  anchor?: string;
  summary?: string;
  message?: string;
  within?: number;
  chunk?: number;
  line?: number;
}

export interface Trace {
  trace: string;
  steps: Step[];
  /** Missing for a dump. */
  pipeline?: string;
  tool?: string;
}

export type OpQuery = { name: string } | { line: number; step?: number; before?: boolean };
type OpEvents = { op: string; events: { step: number; kind: "added" | "changed" | "removed"; count: number }[] };

export const traceRequest = new RequestType<TraceParams & { workDoneToken: string }, Trace, void>("mlir-assist/trace");
export const traceDiffRequest = new RequestType<{ trace: string; step: number }, { before?: string; after?: string }, void>(
  "mlir-assist/traceDiff",
);
export const traceOpRequest = new RequestType<OpQuery & { trace: string }, OpEvents, void>("mlir-assist/traceOp");
