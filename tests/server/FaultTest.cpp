// Children that die or hang, cancellation, and limits.

#include "server/protocol/Limits.h"
#include "tests/server/Editor.h"
#include <csignal>

namespace mlir::assist {
namespace {

/// The faulty server's parser crashes on it.
const std::string kCrashes = R"(func.func @crashes() {
  "a.b"() {fault = #faulty.crash} : () -> ()
  return
}
)";

std::string nestedRegions(unsigned depth) {
  std::string text;
  for (unsigned level = 0; level < depth; ++level)
    text += "module {\n";
  return text + std::string(depth, '}') + "\n";
}

class Fault : public testing::Test {
protected:
  void SetUp() override {
    editor.open(kSum);
    editor.diagnostics();
    expected = editor.result("mlir-assist/transform", unrollAt(kLoopLine));
    base = editor.child("assist-base");
    worker = editor.child("assist-worker");
    ASSERT_NE(base, 0);
    ASSERT_NE(worker, 0);
  }

  /// Returns the id of a request that the worker has and cannot answer.
  int hangWorker() {
    kill(worker, SIGSTOP);
    int id = editor.send("mlir-assist/transform", unrollAt(kLoopLine));
    editor.roundTrip();
    editor.roundTrip();
    return id;
  }

  void expectWorkingServer() {
    EXPECT_EQ(editor.result("mlir-assist/transform", unrollAt(kLoopLine)),
              expected);
    EXPECT_THAT(editor.result("textDocument/hover", at({1, 3})),
                Mentions("index"));
  }

  Editor editor{likeVsCode(), {FAULTY_ASSIST_PATH}};
  Json expected;
  pid_t base = 0, worker = 0;
};

TEST_F(Fault, AWorkerCrashCostsOnlyTheRunningRequest) {
  const std::string fatal = "file:///tests/fatal.mlir";
  editor.open(kCrashes, fatal);
  int running = editor.send("mlir-assist/transform", unrollAt(1, fatal));
  int waiting = editor.send("mlir-assist/transform", unrollAt(kLoopLine));
  EXPECT_THAT(editor.waitForReply(running),
              FailsWith(ErrorCode::InternalError, "crashed"));
  EXPECT_EQ(editor.waitForReply(waiting).result, expected);
}

TEST_F(Fault, ARequestThatTheWorkerNeverReadGoesToTheNext) {
  int id = hangWorker();
  kill(worker, SIGKILL);
  EXPECT_EQ(editor.waitForReply(id).result, expected);
}

TEST_F(Fault, IdleChildrenAreReplacedUnnoticed) {
  for (pid_t child : {base, worker}) {
    kill(child, SIGKILL);
    // The router has seen it once it has reaped it.
    while (kill(child, 0) == 0)
      editor.roundTrip();
  }
  expectWorkingServer();
}

TEST_F(Fault, AChildThatIsStillDyingCostsNoRequest) {
  for (int round = 0; round < 10; ++round) {
    worker = editor.child("assist-worker");
    ASSERT_NE(worker, 0);
    kill(worker, SIGKILL);
    expectWorkingServer();
  }
}

TEST_F(Fault, ABaseChildKilledInAParseIsNotBlamedOnTheText) {
  kill(base, SIGSTOP);
  editor.change(nullptr, kSum + "\n");
  editor.roundTrip();
  editor.roundTrip();
  kill(base, SIGKILL);
  EXPECT_EQ(editor.diagnostics(), Json::array());
}

TEST_F(Fault, ACancelledRequestThatHangsCostsTheWorker) {
  int id = hangWorker();
  editor.notify("$/cancelRequest", {{"id", id}});
  EXPECT_THAT(editor.waitForReply(id),
              FailsWith(ErrorCode::RequestCancelled, ""));
  expectWorkingServer();
  EXPECT_FALSE(isRunning(worker));
}

TEST_F(Fault, ACancelledRequestThatFinishesKeepsTheWorker) {
  int id = hangWorker();
  editor.notify("$/cancelRequest", {{"id", id}});
  EXPECT_THAT(editor.waitForReply(id),
              FailsWith(ErrorCode::RequestCancelled, ""));
  kill(worker, SIGCONT);
  expectWorkingServer();
  EXPECT_EQ(editor.child("assist-worker"), worker);
}

TEST_F(Fault, AHungWorkerDoesNotHoldBackHovers) {
  kill(worker, SIGSTOP);
  EXPECT_THAT(editor.result("textDocument/hover", at({kLoopLine, 11})),
              Mentions("scf.for"));
}

TEST_F(Fault, AHungBaseChildDoesNotHoldBackRefactorings) {
  kill(base, SIGSTOP);
  // More than a socket holds.
  editor.change(nullptr, kSum + "//" + std::string(4 << 20, 'x'));
  EXPECT_THAT(editor.result("textDocument/codeAction", menuAt(kLoopLine)),
              Mentions("Unroll"));
  EXPECT_TRUE(isRunning(base));
}

TEST_F(Fault, ChangesDuringAParseCoalesce) {
  kill(base, SIGSTOP);
  for (int key = 0; key < 50; ++key) {
    editor.change(makeRange({0, 0}, {0, 0}), "\n");
    int id = editor.send("textDocument/hover", at({0, 0}));
    editor.notify("$/cancelRequest", {{"id", id}});
    editor.waitForReply(id);
  }
  kill(base, SIGCONT);
  EXPECT_THAT(editor.result("textDocument/hover", at({51, 3})),
              Mentions("index"));
  int parses = 1;
  while (editor.waitFor(
             "textDocument/publishDiagnostics")["params"]["version"] != 51)
    ++parses;
  EXPECT_LE(parses, 2);
}

TEST_F(Fault, AWaitingRequestSeesTheTextOfItsArrival) {
  int running = hangWorker();
  int waiting = editor.send("mlir-assist/transform", unrollAt(kLoopLine));
  editor.change(nullptr, "");
  editor.close();
  editor.roundTrip();
  kill(worker, SIGCONT);
  EXPECT_EQ(editor.waitForReply(running).result, expected);
  EXPECT_EQ(editor.waitForReply(waiting).result, expected);
}

TEST_F(Fault, AChangeDuringResolveGivesContentModified) {
  Json action =
      editor.result("textDocument/codeAction", menuAt(kLoopLine)).at(0);
  kill(worker, SIGSTOP);
  int id = editor.send("codeAction/resolve", action);
  editor.change(makeRange({0, 0}, {0, 0}), "\n");
  editor.roundTrip();
  kill(worker, SIGCONT);
  EXPECT_THAT(editor.waitForReply(id),
              FailsWith(ErrorCode::ContentModified, ""));
}

TEST_F(Fault, ACrashOfTheParserCostsOnlyItsFunction) {
  std::string text = replaceAll(kSum, "arith.addf", "arith.addi");
  for (int number = 0; number < 10; ++number)
    text += replaceAll(kCrashes, "@crashes", "@f" + std::to_string(number));
  editor.change(nullptr, text + replaceAll(replaceAll(kSum, "@sum", "@last"),
                                           "%x :", "%y :"));
  Json diagnostics = editor.diagnostics();
  ASSERT_EQ(diagnostics.size(), 12u) << diagnostics;
  EXPECT_THAT(diagnostics[0], Mentions("'arith.addi' op"));
  EXPECT_THAT(diagnostics[10],
              Mentions("MLIR crashed (Segmentation fault), so this function"));
  EXPECT_THAT(diagnostics[11], Mentions("'%y'"));
  EXPECT_THAT(editor.result("textDocument/hover", at({12, 12})),
              Mentions("func.func @f0"));

  // It is not tried again until it changes.
  pid_t restarted = editor.child("assist-base");
  editor.change(makeRange({7, 21}, {7, 22}), "f");
  EXPECT_EQ(editor.diagnostics().size(), 11u);
  EXPECT_EQ(editor.child("assist-base"), restarted);
  EXPECT_THAT(editor.result("textDocument/hover", at({13, 3})),
              Mentions("a.b"));
  EXPECT_THAT(editor.result("textDocument/hover", at({1, 3})),
              Mentions("%c0 : index"));
}

TEST_F(Fault, AHungBaseChildDoesNotHoldBackNavigation) {
  kill(base, SIGSTOP);
  editor.change(nullptr, kSum + "\n");
  EXPECT_EQ(editor.result("textDocument/definition", at({7, 24})).size(), 1u);
  EXPECT_THAT(editor.result("textDocument/completion", at({7, 24})),
              Mentions("%zero"));
}

TEST(Limit, Time) {
  Editor editor(
      likeVsCode(R"({"initializationOptions": {"timeLimitMs": 2000}})"));
  editor.result("mlir-assist/actions", nullptr);
  pid_t worker = editor.child("assist-worker");
  ASSERT_NE(worker, 0);
  kill(worker, SIGSTOP);
  EXPECT_THAT(editor.request("mlir-assist/actions", nullptr),
              FailsWith(ErrorCode::InternalError, "time limit of 2000 ms"));
  EXPECT_FALSE(isRunning(worker));
  EXPECT_TRUE(editor.result("mlir-assist/actions", nullptr).is_array());
}

TEST(Limit, FileSize) {
  Editor editor(
      likeVsCode(R"({"initializationOptions": {"maxFileBytes": 1000}})"));
  editor.open(kSum + std::string(1000, '\n'));
  EXPECT_THAT(editor.diagnostics(), Mentions("limit of 1000"));
  EXPECT_THAT(editor.request("mlir-assist/transform", unrollAt(kLoopLine)),
              FailsWith(ErrorCode::RequestFailed, "limit of 1000"));
  EXPECT_EQ(editor.result("textDocument/codeAction", menuAt(kLoopLine)),
            Json::array());
  editor.change(makeRange({20, 0}, {2000, 0}), "");
  EXPECT_EQ(editor.diagnostics(), Json::array());
}

TEST(Limit, FileSizeIsReportedDuringAnotherParse) {
  Editor editor(
      likeVsCode(R"({"initializationOptions": {"maxFileBytes": 1000}})"));
  editor.open(kSum);
  editor.diagnostics();
  pid_t base = editor.child("assist-base");
  ASSERT_NE(base, 0);
  kill(base, SIGSTOP);
  editor.change(nullptr, kSum + "\n");
  int after = editor.send("textDocument/hover", at({0, 0}));
  editor.change(nullptr, std::string(1001, '\n'));
  EXPECT_THAT(editor.diagnostics(), Mentions("limit of 1000"));

  // The parse that was overtaken publishes nothing.
  kill(base, SIGCONT);
  EXPECT_FALSE(editor.waitForReply(after).error);
  editor.change(nullptr, kSum);
  EXPECT_EQ(
      editor.waitFor("textDocument/publishDiagnostics")["params"]["version"],
      4);
}

TEST(Limit, SymbolsUpToTheNestingLimitWork) {
  Editor editor;
  editor.open(
      replaceAll(nestedRegions(kMaxBracketDepth), "module", "module @m"));
  Json symbols = editor.result("textDocument/documentSymbol", at({}));
  unsigned depth = 0;
  for (const Json *level = &symbols; !level->empty();
       level = &lookup(level->at(0), "children"))
    ++depth;
  EXPECT_EQ(depth, kMaxBracketDepth);
}

TEST(Limit, NewOps) {
  Editor editor;
  editor.open(replaceAll(kSum, "constant 10", "constant 4000000000000"));
  Json params = unrollAt(kLoopLine);
  params["options"]["factor"] = 1'000'000'000'000;
  EXPECT_THAT(editor.request("mlir-assist/transform", params),
              FailsWith(ErrorCode::RequestFailed, "limit of 100000 new ops"));
}

TEST(Limit, NestingUpToTheLimitWorks) {
  Editor editor;
  editor.open(nestedRegions(kMaxBracketDepth));
  EXPECT_EQ(editor.diagnostics(), Json::array());
  EXPECT_THAT(
      editor.result("textDocument/hover", at({kMaxBracketDepth - 1, 2})),
      Mentions("builtin.module"));
}

TEST(Limit, DeeperNestingCostsOnlyItsChunk) {
  Editor editor;
  editor.open(kSum + "// -----\n" + nestedRegions(20000));
  Json diagnostics = editor.diagnostics();
  ASSERT_EQ(diagnostics.size(), 1u);
  EXPECT_THAT(diagnostics, Mentions("limit of 512"));
  EXPECT_EQ(diagnostics[0]["range"], makeRange({13 + 512, 7}, {13 + 512, 8}));
  EXPECT_THAT(editor.result("textDocument/hover", at({1, 3})),
              Mentions("index"));
  EXPECT_FALSE(
      editor.request("mlir-assist/transform", unrollAt(kLoopLine)).error);
}

TEST(Limit, DeepNestingInAFunctionCostsOnlyItsRequests) {
  Editor editor;
  editor.open(kSum + replaceAll(replaceAll(kSum, "@sum", "@deep"),
                                "// Running total.", nestedRegions(20000)));
  auto deep = editor.request("mlir-assist/transform", unrollAt(12 + kLoopLine));
  ASSERT_TRUE(deep.error);
  EXPECT_THAT(deep.error->message, testing::HasSubstr("nested more than 512"));
  EXPECT_FALSE(
      editor.request("mlir-assist/transform", unrollAt(kLoopLine)).error);
}

} // namespace
} // namespace mlir::assist
