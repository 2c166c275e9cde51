// The documents of a child that serves editing features.

#ifndef MLIR_ASSIST_SERVER_TEXTS_OPENTEXT_H
#define MLIR_ASSIST_SERVER_TEXTS_OPENTEXT_H

#include "server/process/Service.h"
#include "server/process/Setup.h"
#include "server/protocol/ClientOptions.h"
#include "transforms/editing/SourceText.h"

namespace mlir::assist {

struct OpenText {
  OpenText(const Setup &setup, const ClientOptions &client, std::string uri);

  void update(const TextUpdate &update);
  PositionMap positions() const {
    return {source.text(), source.tree().lines(), client.encoding};
  }
  WorkspaceEdit makeEdit(llvm::ArrayRef<TextEdit> edits) const {
    return client.makeEdit({uri, version}, positions(), edits);
  }

  const ClientOptions &client;
  std::string uri;
  int64_t version = 0;
  SourceText source;
};

/// The dialects of the setup's registry.
KnowsDialect dialectsOf(const Setup &setup);

} // namespace mlir::assist

#endif
