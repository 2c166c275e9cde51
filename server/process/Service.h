// The protocol between the router and a child.
//
// The router sends one request at a time. Before it, it brings the child's copy
// of the document up to date with a single replacement. The child answers with
// notes, and then the reply.

#ifndef MLIR_ASSIST_SERVER_PROCESS_SERVICE_H
#define MLIR_ASSIST_SERVER_PROCESS_SERVICE_H

#include "server/protocol/Channel.h"
#include "transforms/support/Text.h"

namespace mlir::assist {

/// Replaces all but the two ends of a text. A new document starts out empty.
struct TextUpdate {
  TextRange rangeIn(llvm::StringRef oldText) const {
    return {keepFront, oldText.size() - keepBack};
  }

  size_t keepFront = 0;
  size_t keepBack = 0;
  std::string text;
  int64_t version = 0;
};

enum class Note {
  /// The child has taken up the request.
  Started,
  /// A WorkDoneProgressReport.
  Progress,
  /// A part of the result.
  Output,
};

/// What a child does.
class Service {
public:
  virtual ~Service() = default;
  virtual void update(const std::string &uri, const TextUpdate &update) {}
  virtual void close(const std::string &uri) {}
  /// `uri` names an open document, or is empty if the request is about none.
  virtual Reply answer(llvm::StringRef method, const std::string &uri,
                       const Json &params) = 0;
};

Json makeUpdateMessage(const std::string &uri, TextUpdate update);
Json makeNote(Note kind, Json value);
Json makeCloseMessage(const std::string &uri);
Json makeServiceRequest(llvm::StringRef method, const std::string &uri,
                        Json params);

/// Serves these messages until the router closes the channel.
void serve(Channel &router, Service &service);

} // namespace mlir::assist

#endif
