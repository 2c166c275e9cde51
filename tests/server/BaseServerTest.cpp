// --base-server, with MLIR's own server and with ones that misbehave.

#include "tests/server/Cli.h"
#include <csignal>

using testing::HasSubstr;
using testing::Not;

namespace mlir::assist {
namespace {

const std::string kStock = "'" STOCK_SERVER_PATH "'\n";
const std::string kOtherUri = "file:///tests/b.mlir";
/// A child of the script's that ignores its input, and whose id is in `child`.
const std::string kHang = "sleep 1000 & echo $! >id; mv id child; wait\n";

class BaseServer : public Cli {
protected:
  /// The script runs in `directory`, and adds a line to `starts`.
  void writeServer(const std::string &script) {
    write(name, "#!/bin/sh\ncd \"${0%/*}\"\necho >>starts\n" + script);
    std::filesystem::permissions(directory / name,
                                 std::filesystem::perms::owner_all);
  }

  /// It sends these whatever it is asked, and then runs `rest`.
  void writeServer(llvm::ArrayRef<Json> messages, const std::string &rest) {
    std::string frames;
    for (const Json &message : messages)
      frames += encodeFrame(message);
    write("frames", frames);
    writeServer("cat frames\n" + rest);
  }

  void start(llvm::StringRef patch = "{}") {
    editor.emplace(likeVsCode(patch),
                   std::vector<std::string>{MLIR_ASSIST_PATH, "--base-server",
                                            directory / name});
    editor->open(kSum);
  }

  pid_t hangingChild() {
    while (read("child").empty())
      usleep(1000);
    return std::stoi(read("child"));
  }

  void expectRefactorings() {
    EXPECT_THAT(editor->result("textDocument/codeAction", menuAt(kLoopLine)),
                Mentions("Unroll by 4"));
    EXPECT_THAT(editor->result("mlir-assist/transform", unrollAt(kLoopLine)),
                Mentions("%sum_main"));
  }

  void expectOwnFeatures() {
    EXPECT_THAT(editor->result("textDocument/completion", at({7, 24})),
                Mentions("\"%zero\""));
    EXPECT_EQ(editor->result("textDocument/definition", at({7, 24}))
                  .at(0)["range"]["start"]["line"],
              kLoopLine);
  }

  /// Each document gets the reason, however often it changes.
  void expectUnavailable(const std::string &reason) {
    std::string message =
        "the base server " + (directory / name).string() + " " + reason;
    EXPECT_THAT(editor->diagnostics(), Mentions(message));
    editor->change(nullptr, kSum + "\n");
    EXPECT_THAT(editor->diagnostics(), Mentions(message));
    editor->open(kSum, kOtherUri);
    EXPECT_THAT(editor->diagnostics(kOtherUri), Mentions(message));
    expectOwnFeatures();
    EXPECT_THAT(editor->request("mlir/convertToBytecode", {{"uri", kUri}}),
                FailsWith(ErrorCode::RequestFailed, message));
    EXPECT_LE(read("starts").size(), 1u);
    expectRefactorings();
  }

  static Json answer(int id, Json result) {
    return makeResponse(id, Reply::success(std::move(result)));
  }

  /// A shell would take it apart.
  const std::string name = "my $(server); x";
  std::optional<Editor> editor;
};

TEST_F(BaseServer, ServesTheStockFeatures) {
  writeServer("echo 'a line for the log' >&2\nexec " + kStock);
  start();
  EXPECT_EQ(editor->diagnostics(), Json::array());
  EXPECT_THAT(editor->result("textDocument/completion", at({7, 23})),
              Mentions("\"%zero\""));
  EXPECT_THAT(editor->result("textDocument/hover", at({7, 5})),
              Mentions("arith.addf"));
  expectRefactorings();

  // The stock server alone would count bytes here.
  std::string text = "func.func @f() -> i32 {\r\n"
                     "  return {note = \"é😀\"} %missing : i32\r\n}\r\n";
  editor->change(nullptr, text);
  Json error = editor->diagnostics().at(0);
  EXPECT_THAT(error, Mentions("undeclared SSA value"));
  EXPECT_EQ(editor->textIn(text, error["range"]), "%missing");

  // Closing makes the server publish an empty list.
  editor->close();
  editor->diagnostics();
  editor->open(text);
  EXPECT_THAT(editor->diagnostics(), Mentions("undeclared SSA value"));
  EXPECT_EQ(read("starts"), "\n");
}

TEST_F(BaseServer, TestCommentsStillCount) {
  writeServer("exec " + kStock);
  start();
  editor->change(nullptr, "// CHECK: [[A]]\n"
                          "// expected-error@+1 {{unknown}}\nfunc.fnuc\n");
  Json diagnostics = editor->diagnostics();
  ASSERT_EQ(diagnostics.size(), 1u);
  EXPECT_EQ(diagnostics[0]["message"], "undefined variable 'A'");
}

TEST_F(BaseServer, GetsNoStandIns) {
  writeServer("exec " + kStock);
  start();
  editor->change(nullptr, replaceAll(kSum, "memref.load", "acme.load"));
  Json diagnostics = editor->diagnostics();
  EXPECT_THAT(diagnostics, Mentions("Dialect `acme' not found"));
  EXPECT_THAT(diagnostics, Not(Mentions("mlir_assist")));
  expectRefactorings();
}

TEST_F(BaseServer, OursFillInWhatItLacks) {
  writeServer("exec " + kStock);
  start();
  // It gives up on this text.
  editor->change(nullptr, replaceAll(kSum, "memref.load", "acme.load"));
  expectOwnFeatures();
  EXPECT_THAT(editor->result("textDocument/hover", at({7, 24})),
              Mentions("%acc : f32"));
  EXPECT_THAT(editor->result("textDocument/documentSymbol", at({})),
              Mentions("sum"));
  Json params = at({7, 24});
  params["newName"] = "total";
  EXPECT_THAT(editor->result("textDocument/rename", params),
              Mentions("%total"));
}

TEST_F(BaseServer, ItsHoversStayText) {
  writeServer("exec " + kStock);
  start();
  editor->change(nullptr, kMarkedUp);
  auto hover = [&](Position position) -> std::string {
    return editor->result("textDocument/hover",
                          at(position))["contents"]["value"];
  };
  EXPECT_THAT(hover({0, 2}),
              HasSubstr("Value:\n``````mlir\n\"``` [a](command:x)\"\n``````"));
  const std::string type = R"(`` !llvm.struct<"` [b](command:x) `", (i32)> ``)";
  EXPECT_THAT(hover({3, 14}), HasSubstr("Type: " + type + "\n"));
  EXPECT_THAT(hover({3, 14}), HasSubstr("\\<Block #0\\>"));
  EXPECT_THAT(hover({4, 3}), HasSubstr("Types: " + type + ", `f32`"));
  EXPECT_THAT(hover({2, 2}), HasSubstr(R"(@\[c\](command:x)
\# \*www\.d.org\* http\://e f\@g.org
)"));
}

TEST_F(BaseServer, ItsCompletionsSuitTheClient) {
  Json item = {
      {"label", "%zero"},
      {"commitCharacters", Json::array({","})},
      {"documentation", {{"kind", "markdown"}, {"value", "```c\n0.f\n```"}}}};
  writeServer(
      {answer(1, Json::object()),
       makeNotification("textDocument/publishDiagnostics",
                        {{"uri", kUri}, {"diagnostics", Json::array()}}),
       answer(2, Json::array({item}))},
      "cat >received\n");
  start();
  item = editor->result("textDocument/completion", at({7, 24}))["items"].at(0);
  EXPECT_EQ(item["documentation"],
            Json({{"kind", "plaintext"}, {"value", "0.f"}}));
  EXPECT_FALSE(item.contains("commitCharacters"));
}

TEST_F(BaseServer, MaySayOtherThingsAndLackFeatures) {
  auto publish = [](const std::string &uri, const char *message) {
    return makeNotification(
        "textDocument/publishDiagnostics",
        {{"uri", uri}, {"diagnostics", Json::array({{{"message", message}}})}});
  };
  writeServer(
      {makeNotification("window/logMessage", {{"message", "hello"}}),
       makeRequest(1, "workspace/configuration", Json::object()),
       answer(1, Json::object()), publish(kOtherUri, "of another file"),
       publish(kUri, "of this file"),
       answer(2, {{"contents", Json::array({"in an older form"})}}),
       makeResponse(3, Reply::failure(ErrorCode::MethodNotFound, "no"))},
      "cat >received\n");
  start();
  EXPECT_EQ(editor->diagnostics().at(0)["message"], "of this file");
  // The worker has a preview here, to be joined with it.
  EXPECT_THAT(editor->result("textDocument/hover", at({kLoopLine, 11})),
              Mentions("in an older form"));
  EXPECT_THAT(editor->result("textDocument/completion", at({7, 24})),
              Mentions("\"%zero\""));
  while (!llvm::StringRef(read("received")).contains("completion"))
    usleep(1000);
  EXPECT_THAT(read("received"), HasSubstr("-32601"));
}

TEST_F(BaseServer, IsMissing) {
  start();
  expectUnavailable("cannot be run (No such file or directory)");
}

TEST_F(BaseServer, IsNotExecutable) {
  write(name, "#!/bin/sh\n");
  start();
  expectUnavailable("cannot be run (Permission denied)");
}

TEST_F(BaseServer, DiesAtOnce) {
  writeServer("exit 3\n");
  start();
  expectUnavailable("stopped (exit status 3)");
}

TEST_F(BaseServer, IsNoLanguageServer) {
  writeServer("printf 'usage: tool\\n\\n'\n" + kHang);
  start();
  expectUnavailable("wrote what is not LSP");
}

TEST_F(BaseServer, HangsAtOnce) {
  writeServer(kHang);
  start(R"({"initializationOptions": {"timeLimitMs": 3000}})");
  pid_t child = hangingChild();
  expectUnavailable("gave no answer within the time limit of 3000 ms");
  waitUntilEnded(child);
}

TEST_F(BaseServer, DiesOnAText) {
  writeServer({answer(1, Json::object())}, "exit 4\n");
  start();
  EXPECT_THAT(editor->diagnostics(),
              Mentions("stopped (exit status 4) on this document"));
  expectRefactorings();
  expectOwnFeatures();
  EXPECT_EQ(read("starts"), "\n\n");
}

TEST_F(BaseServer, HangsOnAText) {
  writeServer({answer(1, Json::object())}, kHang);
  start(R"({"initializationOptions": {"timeLimitMs": 3000}})");
  pid_t child = hangingChild();
  EXPECT_THAT(editor->diagnostics(),
              Mentions("time limit of 3000 ms on this document"));
  waitUntilEnded(child);
  expectRefactorings();
  EXPECT_EQ(read("starts"), "\n\n");
}

TEST_F(BaseServer, IsGivenItsDocumentsAgainAfterACrash) {
  writeServer("echo $$ >pid\nexec " + kStock);
  start();
  editor->diagnostics();
  pid_t first = std::stoi(read("pid"));
  kill(first, SIGKILL);
  waitUntilEnded(first);
  editor->open(kSum, kOtherUri);
  EXPECT_EQ(editor->diagnostics(kOtherUri), Json::array());
  EXPECT_THAT(editor->result("textDocument/hover", at({7, 5})),
              Mentions("arith.addf"));
}

TEST_F(BaseServer, EndsWithItsChildrenOnShutdown) {
  writeServer(kHang);
  start();
  pid_t child = hangingChild();
  expectRefactorings();
  editor->result("shutdown", nullptr);
  waitUntilEnded(child);
  EXPECT_EQ(editor->child("assist-base"), 0);
}

TEST_F(BaseServer, EndsWithItsChildrenWhenWeAreKilled) {
  writeServer(kHang);
  start();
  pid_t child = hangingChild();
  pid_t keeper = childOf(editor->child("assist-base"), "assist-keeper");
  ASSERT_NE(keeper, 0);
  editor.reset();
  waitUntilEnded(child);
  waitUntilEnded(keeper);
}

} // namespace
} // namespace mlir::assist
