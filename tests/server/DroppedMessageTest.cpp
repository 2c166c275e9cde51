// Messages that the server cannot take: their requests still get a reply, and
// their documents get no edit of a stale text.

#include "server/protocol/Limits.h"
#include "tests/server/Editor.h"
#include <csignal>
#include <fstream>
#include <sys/resource.h>
#include <unistd.h>

namespace mlir::assist {
namespace {

const std::string kOtherUri = "file:///tests/other.mlir";

class DroppedMessage : public testing::Test {
protected:
  void SetUp() override {
    editor.open(kSum);
    editor.open(kSum, kOtherUri);
  }

  /// Sends `message` with that many bytes in place of the string "FILL".
  void sendFilled(const Json &message, size_t bytes) {
    std::string body = message.dump(), piece(1 << 20, ' ');
    auto [head, tail] = llvm::StringRef(body).split("FILL");
    editor.sendBytes(
        "Content-Length: " + std::to_string(head.size() + bytes + tail.size()) +
        "\r\n\r\n" + head.str());
    for (; bytes > 0; bytes -= std::min(bytes, piece.size())) {
      editor.sendBytes(llvm::StringRef(piece).take_front(bytes));
      editor.flush();
    }
    editor.sendBytes(tail);
  }

  /// Its text comes before its URI.
  static Json change() {
    Json edit = {{"range", makeRange({0, 0}, {0, 0})}, {"text", "FILL"}};
    return makeNotification("textDocument/didChange",
                            {{"textDocument", {{"uri", kUri}, {"version", 1}}},
                             {"contentChanges", Json::array({edit})}});
  }

  Reply unroll(const std::string &uri) {
    return editor.request("mlir-assist/transform", unrollAt(kLoopLine, uri));
  }

  void expectNoEditsUntilSentWhole(const std::string &reason) {
    editor.change(makeRange({0, 0}, {0, 0}), " ");
    EXPECT_THAT(editor.diagnostics(), Mentions(reason));
    EXPECT_THAT(unroll(kUri), FailsWith(ErrorCode::RequestFailed, reason));
    EXPECT_FALSE(unroll(kOtherUri).error);
    editor.change(nullptr, kSum);
    EXPECT_EQ(editor.diagnostics(), Json::array());
    EXPECT_FALSE(unroll(kUri).error);
  }

  void expectParseError(const std::string &reason) {
    EXPECT_THAT(editor.waitForReply(nullptr),
                FailsWith(ErrorCode::ParseError, reason));
  }

  /// Lets the router and its future children grow by this much.
  void capMemory(rlim_t bytes) {
    rlim_t pages = 0;
    std::ifstream("/proc/" + std::to_string(editor.server) + "/statm") >> pages;
    rlimit cap{pages * getpagesize() + bytes, pages * getpagesize() + bytes};
    ASSERT_EQ(prlimit(editor.server, RLIMIT_AS, &cap, nullptr), 0);
  }

  Editor editor;
};

TEST_F(DroppedMessage, AChangePastTheMessageLimit) {
  capMemory(200 << 20);
  sendFilled(change(), kMaxMessageBytes);
  expectParseError("limit of 512 MiB");
  expectNoEditsUntilSentWhole("limit of 512 MiB");
}

TEST_F(DroppedMessage, AChangePastTheFileLimit) {
  sendFilled(change(), kDefaultMaxFileBytes + 1);
  expectParseError("limit of 268435456 bytes");
  expectNoEditsUntilSentWhole("limit of 268435456 bytes");
}

TEST_F(DroppedMessage, AChangeThatDoesNotFitInMemory) {
  capMemory(200 << 20);
  // The first cannot be buffered, and the second cannot be parsed.
  for (size_t bytes : {220 << 20, 120 << 20}) {
    sendFilled(change(), bytes);
    expectParseError(kOutOfMemory);
    expectNoEditsUntilSentWhole(kOutOfMemory);
  }
}

TEST_F(DroppedMessage, AChangeThatIsNotJson) {
  editor.sendBytes(replaceAll(encodeFrame(change()), "FILL", "\\q\t "));
  expectParseError("not valid JSON");
  expectNoEditsUntilSentWhole("not valid JSON");
}

TEST_F(DroppedMessage, AChangeThatIsNotJsonRpc) {
  Json message = change();
  message.erase("jsonrpc");
  editor.sendBytes(encodeFrame(message));
  EXPECT_THAT(editor.waitForReply(nullptr),
              FailsWith(ErrorCode::InvalidRequest, ""));
  expectNoEditsUntilSentWhole("JSON-RPC");
}

TEST_F(DroppedMessage, AChangeWithoutItsList) {
  Json message = change();
  message["params"]["contentChanges"] = nullptr;
  editor.sendBytes(encodeFrame(message));
  expectNoEditsUntilSentWhole("malformed change");
}

TEST_F(DroppedMessage, AChangeThatIsCutOffBeforeItsUri) {
  std::string body = change().dump();
  body.resize(body.find("FILL"));
  editor.sendBytes("Content-Length: " + std::to_string(body.size()) +
                   "\r\n\r\n" + body);
  expectParseError("not valid JSON");
  for (const std::string &uri : {kUri, kOtherUri})
    EXPECT_THAT(unroll(uri), FailsWith(ErrorCode::RequestFailed, "was lost"));
}

TEST_F(DroppedMessage, AnOpenWithoutItsText) {
  editor.notify("textDocument/didOpen",
                {{"textDocument", {{"uri", kUri}, {"version", 1}}}});
  expectNoEditsUntilSentWhole("'text' not found");
}

TEST_F(DroppedMessage, OtherMistakesCostNoDocument) {
  editor.sendBytes("Content-Length: 9\r\n\r\n{not json");
  expectParseError("not valid JSON");
  editor.notify("textDocument/didChange", nullptr);
  EXPECT_FALSE(unroll(kUri).error);
}

TEST_F(DroppedMessage, ARequestPastTheMessageLimit) {
  sendFilled(makeRequest("big", "mlir-assist/compare", {{"before", "FILL"}}),
             kMaxMessageBytes);
  expectParseError("limit of 512 MiB");
  EXPECT_THAT(editor.waitForReply("big"),
              FailsWith(ErrorCode::RequestFailed, "limit of 512 MiB"));
}

TEST_F(DroppedMessage, ARequestThatNestsTooDeeply) {
  Json params;
  for (unsigned depth = 0; depth < kMaxJsonDepth; ++depth)
    params = Json::array({std::move(params)});
  EXPECT_THAT(editor.request("mlir-assist/actions", params),
              FailsWith(ErrorCode::RequestFailed, "limit of 2048"));
  EXPECT_FALSE(editor.request("mlir-assist/actions", params[0]).error);
}

} // namespace
} // namespace mlir::assist
