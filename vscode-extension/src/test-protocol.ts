// The requests for lit tests, as docs/protocol.md describes them.

import { Position, Range, RequestType } from "vscode-languageclient";

export interface ListedTest {
  uri: string;
  range: Range;
  chunks: { name: string; range: Range; position: Position }[];
}

export type TestParams = { textDocument: { uri: string }; position?: Position; discovered?: boolean };

export interface TestFailure {
  range: Range;
  message: string;
  output?: string;
  excerpt?: string;
  outputLine?: number;
}

export interface TestResult {
  status: "PASS" | "FAIL" | "XFAIL" | "XPASS" | "UNSUPPORTED" | "EXCLUDED" | "TIMEOUT" | "UNRESOLVED";
  messages: TestFailure[];
  log: string;
  milliseconds: number;
  suite?: string;
  note?: string;
}

export const listTestsRequest = new RequestType<{ uris: string[] }, ListedTest[], void>("mlir-assist/listTests");
export const testRequest = new RequestType<TestParams, TestResult, void>("mlir-assist/test");
