// Children that are killed or stopped at random moments while a user types.

#include "tests/server/Editor.h"
#include <csignal>
#include <random>
#include <unistd.h>

namespace mlir::assist {
namespace {

class RandomFaults : public testing::TestWithParam<unsigned> {
protected:
  /// Gives the loop another bound and another line, so that an edit of an
  /// earlier text would show.
  void type() {
    std::string bound = std::to_string(10 + random() % 90);
    for (Editor *each : {&editor, &undisturbed}) {
      each->change(makeRange({added + 3, 24}, {added + 3, 26}), bound);
      each->change(makeRange({0, 0}, {0, 0}), "// 😀\n");
    }
    ++added;
  }

  Json unroll() const { return unrollAt(added + kLoopLine); }
  Json onBound() const { return at({added + 3, 12}); }

  /// Sends requests and, somewhere among them, a signal to a child. Each
  /// request gives the right answer, or says that it was the victim.
  void disturb(pid_t child, int signal) {
    struct Sent {
      int id;
      Json expected;
    };
    std::vector<Sent> sent;
    std::vector<std::function<void()>> steps;
    for (unsigned count = 1 + random() % 2; count > 0; --count) {
      steps.push_back([&] { type(); });
      steps.push_back([&] {
        Json expected = undisturbed.result("mlir-assist/transform", unroll());
        sent.push_back(
            {editor.send("mlir-assist/transform", unroll()), expected});
      });
      steps.push_back([&] {
        Json expected = undisturbed.result("textDocument/hover", onBound());
        sent.push_back(
            {editor.send("textDocument/hover", onBound()), expected});
      });
    }
    steps.insert(steps.begin() + random() % (steps.size() + 1), [&] {
      usleep(random() % 3000);
      kill(child, signal);
    });
    for (const auto &step : steps)
      step();

    unsigned victims = 0;
    for (const Sent &request : sent) {
      Reply reply = editor.waitForReply(request.id);
      if (!reply.error) {
        EXPECT_EQ(reply.result, request.expected);
        continue;
      }
      EXPECT_THAT(reply,
                  FailsWith(ErrorCode::InternalError,
                            signal == SIGKILL ? "crashed" : "time limit"));
      ++victims;
    }
    EXPECT_LE(victims, 1u);
  }

  std::mt19937 random{GetParam()};
  size_t added = 0;
  Editor editor{likeVsCode(R"({"initializationOptions":
      {"hoverPreviews": false, "timeLimitMs": 2000}})")};
  Editor undisturbed{
      likeVsCode(R"({"initializationOptions": {"hoverPreviews": false}})")};
};

TEST_P(RandomFaults, TheNextRequestWorksAndNoEditIsWrong) {
  editor.open(kSum);
  undisturbed.open(kSum);
  auto expectRightAnswers = [&] {
    ASSERT_EQ(editor.result("mlir-assist/transform", unroll()),
              undisturbed.result("mlir-assist/transform", unroll()));
    ASSERT_EQ(editor.result("textDocument/hover", onBound()),
              undisturbed.result("textDocument/hover", onBound()));
  };
  constexpr unsigned kRounds = 12;
  // A stop takes as long as the time limit, so there is only one.
  unsigned stopRound = random() % kRounds;
  for (unsigned round = 0; round < kRounds; ++round) {
    SCOPED_TRACE(round);
    ASSERT_NO_FATAL_FAILURE(expectRightAnswers());
    bool stops = round == stopRound;
    pid_t child = editor.child(
        (stops ? GetParam() : random()) % 2 ? "assist-base" : "assist-worker");
    ASSERT_NE(child, 0);
    disturb(child, stops ? SIGSTOP : SIGKILL);
    // It may have been stopped with nothing left to do.
    if (stops && isRunning(child))
      kill(child, SIGCONT);
    type();
    EXPECT_EQ(editor.diagnostics(), Json::array());
  }
  expectRightAnswers();
}

INSTANTIATE_TEST_SUITE_P(Seed, RandomFaults, testing::Range(0u, 4u));

} // namespace
} // namespace mlir::assist
