// The requests that the worker answers about a document.

#ifndef MLIR_ASSIST_SERVER_WORKER_HANDLERS_H
#define MLIR_ASSIST_SERVER_WORKER_HANDLERS_H

#include "server/protocol/ClientOptions.h"
#include "server/protocol/Types.h"
#include "transforms/document/Document.h"

namespace mlir::assist {

/// What a handler works on.
struct OpenFile {
  OpenFile(Engine &engine, const ClientOptions &client, std::string uri)
      : client(client), uri(std::move(uri)), document(engine, "") {}

  PositionMap positions() const {
    return {document.text(), lines, client.encoding};
  }
  WorkspaceEdit makeEdit(llvm::ArrayRef<TextEdit> edits) const {
    return client.makeEdit({uri, version}, positions(), edits);
  }
  Cursor cursor(Position start, std::optional<Position> end) const {
    return {positions().toOffset(start), end ? positions().toOffset(*end) : 0};
  }

  const ClientOptions &client;
  std::string uri;
  int64_t version = 0;
  Document document;
  LineIndex lines;
};

llvm::Expected<TransformResult> handleTransform(OpenFile &file,
                                                const TransformParams &params);
llvm::Expected<std::vector<ListEntry>> handleList(OpenFile &file,
                                                  const ListParams &params);
llvm::Expected<Json> handleCodeAction(OpenFile &file,
                                      const CodeActionParams &params);
llvm::Expected<Json> handleHover(OpenFile &file, const PositionParams &params);
llvm::Expected<RunScriptResult> handleRunScript(OpenFile &file,
                                                const RunScriptParams &params);
/// A refusal has the steps' reports as its data.
Reply handleRunRecipe(OpenFile &file, const RunRecipeParams &params);

/// What asks mlir-assist/transform for `entry`, in this version of the file.
TransformParams makeTransformParams(const OpenFile &file,
                                    const MenuEntry &entry);

} // namespace mlir::assist

#endif
