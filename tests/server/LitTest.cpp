// The flags with which mlir-lsp-server is run from test scripts.

#include "tests/server/Cli.h"

using testing::HasSubstr;

namespace mlir::assist {
namespace {

const std::string kScript = R"(// RUN: mlir-assist -lit-test < %s
{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"capabilities":{}}}
// -----
{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":{
  // A comment within a message.
  "uri":"test:///a.mlir","languageId":"mlir","version":1,
  "text":"func.func @f(%a: i1) -> i1 {\n  return %a : i1\n}"}}}
  // -----
{"jsonrpc":"2.0","id":1,"method":"textDocument/references","params":{
  "textDocument":{"uri":"test:///a.mlir"},"position":{"line":1,"character":10},
  "context":{"includeDeclaration":true}}}
// -----
// -----
{"jsonrpc":"2.0","method":"textDocument/didChange","params":{
  "textDocument":{"uri":"test:///a.mlir","version":2},
  "contentChanges":[{"text":"module {}"}]}}
// -----
{"jsonrpc":"2.0","method":"textDocument/didChange","params":{
  "textDocument":{"uri":"test:///a.mlir","version":3},
  "contentChanges":[{"text":""}]}}
// -----
{"jsonrpc":"2.0","id":2,"method":"shutdown"}
// -----
{"jsonrpc":"2.0","method":"exit"})";

using Lit = Cli;

TEST_F(Lit, AnswersAsTheStockServerDoes) {
  auto afterInitialize = [](const std::string &out) {
    return out.substr(out.find("Content-Length", 1));
  };
  write("a.test", kScript + "\n// -----\n");
  std::string expected =
      afterInitialize(shell(STOCK_SERVER_PATH " -lit-test <a.test").out);
  EXPECT_THAT(expected, HasSubstr("\n    \"version\": 2\n"));

  for (const std::string &script : {kScript, replaceAll(kScript, "\n", "\r\n")})
    for (std::string flags :
         {"-lit-test", "--input-style=delimited --pretty"}) {
      write("a.test", script);
      Outcome outcome = run(flags + " <a.test");
      EXPECT_EQ(outcome.status, 0);
      EXPECT_EQ(afterInitialize(outcome.out), expected);
      EXPECT_EQ(outcome.err.empty(), flags != "-lit-test") << outcome.err;
    }
}

TEST_F(Lit, EachFlagWorksAlone) {
  write("a.test", kScript);
  EXPECT_THAT(run("--input-style=delimited <a.test").out,
              HasSubstr(R"({"id":2,"jsonrpc":"2.0","result":null})"));
  write("a.test", encodeFrame(makeRequest(7, "initialize", likeVsCode())));
  EXPECT_THAT(run("--pretty --input-style=standard <a.test").out,
              HasSubstr("\r\n\r\n{\n  \"id\": 7,\n"));
}

} // namespace
} // namespace mlir::assist
