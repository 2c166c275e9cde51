// The requests that the worker answers about a document.

#ifndef MLIR_ASSIST_SERVER_WORKER_HANDLERS_H
#define MLIR_ASSIST_SERVER_WORKER_HANDLERS_H

#include "server/protocol/ClientOptions.h"
#include "transforms/document/Document.h"

namespace mlir::assist {

/// What a handler works on.
struct OpenFile {
  OpenFile(Engine &engine, const ClientOptions &client, std::string uri)
      : client(client), uri(std::move(uri)), document(engine, "") {}

  PositionMap positions() const {
    return {document.text(), lines, client.encoding};
  }

  const ClientOptions &client;
  std::string uri;
  int64_t version = 0;
  Document document;
  LineIndex lines;
};

llvm::Expected<Json> handleTransform(OpenFile &file, const Json &params);
llvm::Expected<Json> handleList(OpenFile &file, const Json &params);
llvm::Expected<Json> handleCodeAction(OpenFile &file, const Json &params);
llvm::Expected<Json> handleHover(OpenFile &file, const Json &params);
/// A refusal has the steps' reports as its data.
Reply handleRunRecipe(OpenFile &file, const Json &params);

/// From `position`, and `end` if that is given.
Cursor cursorOf(const OpenFile &file, const Json &params);

/// What asks mlir-assist/transform for `entry`, in this version of the file.
Json makeTransformParams(const OpenFile &file, const MenuEntry &entry);

/// A WorkspaceEdit in the form that the client supports.
Json makeWorkspaceEdit(const OpenFile &file, llvm::ArrayRef<TextEdit> edits);

} // namespace mlir::assist

#endif
