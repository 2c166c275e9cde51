// What only MLIR's parser can offer: dialects, ops, keywords, types and
// attributes.

#ifndef MLIR_ASSIST_SERVER_BASE_PARSERCOMPLETION_H
#define MLIR_ASSIST_SERVER_BASE_PARSERCOMPLETION_H

#include "server/base/Backend.h"
#include "server/texts/CompletionList.h"

namespace mlir::assist {

struct ParserCompletion {
  void addTo(CompletionList &list) const;

  const OpenText &file;
  const CompletionSite &site;
  Backend &server;
  /// What the server offers at an offset of the whole document. Without it, the
  /// server is given the op at hand alone, so no error elsewhere matters.
  std::function<Reply(size_t)> askDocument = nullptr;
};

} // namespace mlir::assist

#endif
