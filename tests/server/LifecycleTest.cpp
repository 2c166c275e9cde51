// LSP's lifecycle, and input that is not LSP.

#include "tests/server/Cli.h"
#include <csignal>
#include <sys/wait.h>
#include <unistd.h>

namespace mlir::assist {
namespace {

std::string framed(const std::string &body) {
  return "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
}

TEST(Lifecycle, InitializeComesFirstAndOnce) {
  Editor editor(nullptr);
  editor.open(kSum);
  EXPECT_THAT(editor.request("textDocument/hover", at({0, 0})),
              FailsWith(ErrorCode::ServerNotInitialized, ""));
  EXPECT_EQ(editor.result("initialize", likeVsCode())["serverInfo"]["name"],
            "mlir-assist");
  EXPECT_THAT(editor.request("initialize", likeVsCode()),
              FailsWith(ErrorCode::InvalidRequest, "already"));
  EXPECT_THAT(editor.request("textDocument/hover", at({0, 0})),
              FailsWith(ErrorCode::InvalidParams, "not open"));
}

TEST(Lifecycle, RejectsABadInitializationOption) {
  Editor editor(nullptr);
  EXPECT_THAT(
      editor.request(
          "initialize",
          likeVsCode(R"({"initializationOptions": {"timeLimitMs": "soon"}})")),
      FailsWith(ErrorCode::InvalidParams, "timeLimitMs"));
  EXPECT_FALSE(editor.request("initialize", likeVsCode()).error);
}

TEST(Lifecycle, ShutdownThenExitGivesZeroAndLeavesNoChild) {
  Editor editor;
  editor.open(kSum);
  editor.diagnostics();
  pid_t base = editor.child("assist-base");
  ASSERT_NE(base, 0);
  EXPECT_EQ(editor.result("shutdown", nullptr), nullptr);
  EXPECT_FALSE(isRunning(base));
  EXPECT_THAT(editor.request("mlir-assist/actions", nullptr),
              FailsWith(ErrorCode::InvalidRequest, "shut down"));
  editor.notify("exit", nullptr);
  EXPECT_EQ(editor.waitForExit(), 0);
}

TEST(Lifecycle, ExitWithoutShutdownGivesOne) {
  Editor editor;
  editor.notify("exit", nullptr);
  EXPECT_EQ(editor.waitForExit(), 1);
}

TEST(Lifecycle, EndOfInputGivesOne) {
  Editor editor;
  editor.sendBytes("Content-Length: 100\r\n\r\n{");
  editor.closeInput();
  EXPECT_EQ(editor.waitForExit(), 1);
}

TEST(Lifecycle, ShutdownCancelsWhatDoesNotFinish) {
  Editor editor;
  editor.result("mlir-assist/actions", nullptr);
  pid_t worker = editor.child("assist-worker");
  ASSERT_NE(worker, 0);
  kill(worker, SIGSTOP);
  int stuck = editor.send("mlir-assist/actions", nullptr);
  EXPECT_EQ(editor.result("shutdown", nullptr), nullptr);
  EXPECT_THAT(editor.waitForReply(stuck),
              FailsWith(ErrorCode::RequestCancelled, ""));
}

TEST(Lifecycle, EndsWithTheEditorsProcess) {
  pid_t standIn = fork();
  if (standIn == 0) {
    alarm(300);
    pause();
  }
  ASSERT_GT(standIn, 0);
  Json params = likeVsCode();
  params["processId"] = standIn;
  Editor editor(params);
  kill(standIn, SIGKILL);
  // Until it is reaped, it still has its id.
  EXPECT_EQ(editor.waitForExit(), 1);
  waitpid(standIn, nullptr, 0);
}

TEST(Lifecycle, ChildrenDieWithAKilledRouter) {
  Editor editor;
  editor.open(kSum);
  editor.diagnostics();
  editor.result("mlir-assist/actions", nullptr);
  pid_t children[] = {editor.child("assist-base"),
                      editor.child("assist-worker")};
  // A stopped child cannot notice that its channel has closed.
  for (pid_t child : children) {
    ASSERT_NE(child, 0);
    kill(child, SIGSTOP);
  }
  kill(editor.server, SIGKILL);
  for (pid_t child : children)
    waitUntilEnded(child);
}

TEST_F(Cli, ALogThatCannotBeWrittenDoesNoHarm) {
  write("session", encodeFrame(makeRequest(1, "initialize", likeVsCode())) +
                       encodeFrame(makeRequest(2, "shutdown", nullptr)) +
                       framed("{"));
  for (std::string log : {" --log=info 2>&-", " --log=info 2>/dev/full"}) {
    EXPECT_EQ(run("<session" + log).status, 0) << log;
    EXPECT_EQ(run("apply unroll a.mlir:5" + log).out,
              run("apply unroll a.mlir:5").out)
        << log;
  }
}

TEST(BadInput, GetsAnErrorAndTheServerGoesOn) {
  Editor editor;
  const std::pair<std::string, ErrorCode> inputs[] = {
      {framed("{not json"), ErrorCode::ParseError},
      {framed(""), ErrorCode::ParseError},
      {framed(std::string(100000, '[') + std::string(100000, ']')),
       ErrorCode::ParseError},
      {"Content-Length: many\r\n\r\n", ErrorCode::ParseError},
      {"Content-Type: text\r\n\r\n{}", ErrorCode::ParseError},
      {framed(std::string("{}\0x", 4)), ErrorCode::ParseError},
      {"Content-Type: application/vscode-jsonrpc; charset=latin1\r\n" +
           framed("{}"),
       ErrorCode::ParseError},
      {"Content-Type: application/vscode-jsonrpc; charset=utf8\r\n" +
           framed("{}"),
       ErrorCode::InvalidRequest},
      {framed("[]"), ErrorCode::InvalidRequest},
      {framed("7"), ErrorCode::InvalidRequest},
      {framed(R"({"jsonrpc": "2.0", "method": 7})"), ErrorCode::InvalidRequest},
      {framed(R"({"jsonrpc": "2.0", "id": {}, "method": "shutdown"})"),
       ErrorCode::InvalidRequest},
  };
  for (const auto &[bytes, code] : inputs) {
    SCOPED_TRACE(bytes.substr(0, 80));
    editor.sendBytes(bytes);
    EXPECT_THAT(editor.waitForReply(nullptr), FailsWith(code, ""));
    EXPECT_THAT(editor.request("no/such", nullptr),
                FailsWith(ErrorCode::MethodNotFound, "no/such"));
  }
}

TEST(BadInput, AnOversizedMessageIsRefusedBeforeItsBody) {
  Editor editor;
  editor.sendBytes("Content-Length: 1000000000000\r\n\r\n");
  EXPECT_THAT(editor.waitForReply(nullptr),
              FailsWith(ErrorCode::ParseError, "limit of 512 MiB"));
}

TEST(BadInput, BadParametersGiveInvalidParams) {
  Editor editor;
  editor.open(kSum);
  Json negative = at({0, 0});
  negative["position"]["line"] = -1;
  negative["action"] = "unroll";
  for (const char *method :
       {"textDocument/hover", "textDocument/definition",
        "textDocument/codeAction", "workspace/executeCommand",
        "mlir-assist/transform", "mlir-assist/list"}) {
    for (const Json &params :
         {Json(), Json::array(), Json{{"textDocument", 7}}, negative})
      EXPECT_THAT(editor.request(method, params),
                  FailsWith(ErrorCode::InvalidParams, ""))
          << method << params;
  }
}

TEST(Capabilities, NameNoCommandThatASecondClientWouldClashWith) {
  EXPECT_FALSE(Editor().capabilities.contains("executeCommandProvider"));
  EXPECT_THAT(Editor(Json{{"capabilities", Json::object()}}).capabilities,
              Mentions("mlir-assist.apply"));
}

TEST(BadInput, TheErrorNamesTheMember) {
  Editor editor;
  editor.open(kSum);
  const std::tuple<const char *, const char *, const char *> cases[] = {
      {"textDocument/hover", R"({"position": null})", "'position' not found"},
      {"textDocument/completion", R"({"position": {"line": 1.5}})",
       "position.line: expected an integer, 0 or more"},
      {"mlir-assist/transform", R"({"action": 7})",
       "action: expected a string"},
      {"mlir-assist/runRecipe", R"({"textDocument": {"version": "1"}})",
       "textDocument.version: expected an integer"},
      {"mlir-assist/list", R"({"position": []})",
       "position: expected an object"},
      {"mlir/convertFromBytecode", "{}", "'uri' not found"},
      {"mlir-assist/compare",
       R"({"before": "", "after": "", "inputs": ["1", 2]})",
       "inputs.1: expected a string"},
      {"workspace/executeCommand",
       R"({"command": "mlir-assist.apply", "arguments": []})",
       "takes one argument"}};
  for (auto [method, patch, message] : cases) {
    Json params = unrollAt(kLoopLine);
    params.merge_patch(Json::parse(patch));
    EXPECT_THAT(editor.request(method, params),
                FailsWith(ErrorCode::InvalidParams, message));
  }
}

TEST(BadInput, OnlyACodeActionIsResolved) {
  EXPECT_THAT(Editor().request("codeAction/resolve", nullptr),
              FailsWith(ErrorCode::InvalidParams, "code action"));
}

TEST(BadInput, StringIdsAndStrayMessagesAreFine) {
  Editor editor;
  editor.notify("$/unknown", nullptr);
  editor.notify("textDocument/didOpen", nullptr);
  editor.notify("$/cancelRequest", {{"id", 99}});
  editor.change(nullptr, "never opened");
  editor.sendBytes(encodeFrame(makeResponse(99, Reply())));
  editor.sendBytes(
      encodeFrame(makeRequest("abc", "mlir-assist/actions", nullptr)));
  EXPECT_TRUE(editor.waitForReply("abc").result.is_array());
}

} // namespace
} // namespace mlir::assist
