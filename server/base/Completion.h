// Completion that never gets in the way of correct typing.

#ifndef MLIR_ASSIST_SERVER_BASE_COMPLETION_H
#define MLIR_ASSIST_SERVER_BASE_COMPLETION_H

#include "server/base/Backend.h"
#include "server/protocol/Positions.h"

namespace mlir::assist {

struct Completer {
  /// A CompletionList whose items have ranges, in the client's terms.
  Reply complete(Position cursor) const;

  PositionMap positions;
  /// What the server offers at an offset of the document.
  llvm::function_ref<Reply(size_t)> askDocument;
  Backend &server;
  bool takesMarkdown;
};

} // namespace mlir::assist

#endif
