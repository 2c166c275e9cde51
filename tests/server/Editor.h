// An LSP client that drives the real executable.

#ifndef MLIR_ASSIST_TESTS_SERVER_EDITOR_H
#define MLIR_ASSIST_TESTS_SERVER_EDITOR_H

#include "server/protocol/Channel.h"
#include "server/protocol/Positions.h"
#include <deque>
#include <gmock/gmock.h>
#include <map>

namespace mlir::assist {

inline const std::string kUri = "file:///tests/a.mlir";

/// Unroll applies to the loop, and its own line is `kLoopLine`.
inline const std::string kSum =
    R"(func.func @sum(%data: memref<10xf32>, %zero: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c10 = arith.constant 10 : index
  %sum = scf.for %i = %c0 to %c10 step %c1 iter_args(%acc = %zero) -> f32 {
    // Running total.
    %x = memref.load %data[%i] : memref<10xf32>
    %next = arith.addf %acc, %x : f32
    scf.yield %next : f32
  }
  return %sum : f32
}
)";
constexpr size_t kLoopLine = 4;

/// Fusing at `kSliceLine` is refused, since the loop stops short of the end.
inline const std::string kPartialLoop =
    R"(func.func @partial(%in: tensor<10xf32>, %init: tensor<10xf32>) -> (tensor<10xf32>, tensor<10xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %exp = linalg.exp ins(%in : tensor<10xf32>) outs(%init : tensor<10xf32>) -> tensor<10xf32>
  %copy = scf.for %i = %c0 to %c8 step %c4 iter_args(%out = %init) -> tensor<10xf32> {
    %tile = tensor.extract_slice %exp[%i] [4] [1] : tensor<10xf32> to tensor<4xf32>
    %new = tensor.insert_slice %tile into %out[%i] [4] [1] : tensor<4xf32> into tensor<10xf32>
    scf.yield %new : tensor<10xf32>
  }
  return %copy, %exp : tensor<10xf32>, tensor<10xf32>
}
)";
constexpr size_t kSliceLine = 6;

/// Each of its names and strings tries to be Markdown.
inline const std::string kMarkedUp = R"mlir(#note = "``` [a](command:x)"
!pair = !llvm.struct<"` [b](command:x) `", (i32)>
func.func private @"[c](command:x)\0A# *www.d.org* http://e f@g.org"()
func.func @f(%p: !pair) {
  %two:2 = "test.op"() {note = #note} : () -> (!pair, f32)
  return
}
)mlir";

/// InitializeParams with VS Code's capabilities, changed by a JSON merge patch.
Json likeVsCode(llvm::StringRef patch = "{}");

Json makeRange(Position start, Position end);
std::string replaceAll(llvm::StringRef text, llvm::StringRef from,
                       llvm::StringRef to);

/// Whether `pid` has not ended. A zombie has.
bool isRunning(pid_t pid);
void waitUntilEnded(pid_t pid);
pid_t childOf(pid_t parent, llvm::StringRef name);

/// Waits have no limit but ctest's, and throw if the server exits instead.
class Editor {
public:
  /// With null, the test does the handshake itself.
  explicit Editor(const Json &initializeParams = likeVsCode(),
                  std::vector<std::string> command = {MLIR_ASSIST_PATH,
                                                      "--stdio"});
  ~Editor();

  void sendBytes(llvm::StringRef bytes) { channel->sendBytes(bytes); }
  /// Waits until the server has taken all that was sent.
  void flush();
  void notify(llvm::StringRef method, Json params);
  /// Returns the request's id.
  int send(llvm::StringRef method, Json params);
  Reply waitForReply(const Json &id);
  Reply request(llvm::StringRef method, Json params) {
    return waitForReply(send(method, std::move(params)));
  }
  /// The result of a request that must succeed.
  Json result(llvm::StringRef method, Json params);
  /// The next request or notification of this method.
  Json waitFor(llvm::StringRef method);
  /// Returns once the router has handled all that was sent before.
  void roundTrip() { request("$/unknown", nullptr); }

  void open(const std::string &text, const std::string &uri = kUri);
  void change(Json range, const std::string &text,
              const std::string &uri = kUri);
  void close(const std::string &uri = kUri);
  /// Those of the document's latest version.
  Json diagnostics(const std::string &uri = kUri);

  /// The text after a WorkspaceEdit of either form.
  std::string apply(const std::string &text, const Json &edit) const;
  std::string textIn(const std::string &text, const Json &range) const;

  /// The process id of "assist-base" or "assist-worker", or 0.
  pid_t child(llvm::StringRef name) const { return childOf(server, name); }
  void closeInput();
  int waitForExit();

  pid_t server = 0;
  Json capabilities;

private:
  Json take(llvm::function_ref<bool(const Json &)> matches);

  int socket = -1;
  std::optional<Channel> channel;
  std::deque<Json> inbox;
  std::map<std::string, int> versions;
  Encoding encoding = Encoding::Utf16;
  int lastId = 0;
};

/// TextDocumentPositionParams.
Json at(Position position, const std::string &uri = kUri);
/// The parameters of mlir-assist/transform.
Json unrollAt(size_t line, const std::string &uri = kUri);
/// CodeActionParams, with the context given as JSON text.
Json menuAt(size_t line, llvm::StringRef context = R"({"diagnostics": []})");

MATCHER_P2(FailsWith, code, text, "") {
  if (!arg.error) {
    *result_listener << "it gave " << arg.result;
    return false;
  }
  *result_listener << "it gave " << int(arg.error->code) << ": "
                   << arg.error->message;
  return arg.error->code == code &&
         llvm::StringRef(arg.error->message).contains(text);
}

MATCHER_P(Mentions, text, "") {
  return llvm::StringRef(arg.dump()).contains(text);
}

} // namespace mlir::assist

#endif
