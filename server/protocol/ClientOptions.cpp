#include "server/protocol/ClientOptions.h"
#include "transforms/support/Failure.h"
#include "llvm/ADT/STLExtras.h"
#include <climits>

namespace mlir::assist {

static Encoding chooseEncoding(const Json &offered) {
  for (const Json &name : offered) {
    if (name == "utf-8")
      return Encoding::Utf8;
    if (name == "utf-16")
      break;
  }
  return Encoding::Utf16;
}

template <typename Limit>
static llvm::Error readLimit(const Json &settings, const char *name,
                             Limit &limit) {
  const Json &value = lookup(settings, name);
  if (value.is_null())
    return llvm::Error::success();
  if (!value.is_number_integer() || value < 1 || value > INT_MAX)
    return badRequest(
        "initializationOptions.{0} must be an integer from 1 to {1}", name,
        INT_MAX);
  limit = Limit(value.get<int>());
  return llvm::Error::success();
}

llvm::Expected<ClientOptions> ClientOptions::parse(const Json &params) {
  const Json &capabilities = lookup(params, "capabilities");
  const Json &codeAction = lookup(capabilities, "textDocument/codeAction");
  const Json &settings = lookup(params, "initializationOptions");
  auto has = [&](llvm::StringRef path) {
    return lookup(capabilities, path) == true;
  };

  ClientOptions options;
  options.encoding =
      chooseEncoding(lookup(capabilities, "general/positionEncodings"));
  options.applyEdit = has("workspace/applyEdit");
  options.documentChanges = has("workspace/workspaceEdit/documentChanges");
  options.codeActionLiterals =
      lookup(codeAction, "codeActionLiteralSupport").is_object();
  options.resolvesEdits =
      lookup(codeAction, "dataSupport") == true &&
      holds(lookup(codeAction, "resolveSupport/properties"), "edit");
  options.disabledActions = lookup(codeAction, "disabledSupport") == true;
  options.fadesUnused =
      llvm::count(lookup(capabilities,
                         "textDocument/publishDiagnostics/tagSupport/valueSet"),
                  Json(int(LspDiagnostic::Unnecessary)));
  options.markdownHover = holds(
      lookup(capabilities, "textDocument/hover/contentFormat"), "markdown");
  options.markdownCompletion = holds(
      lookup(capabilities,
             "textDocument/completion/completionItem/documentationFormat"),
      "markdown");
  options.hierarchicalSymbols =
      has("textDocument/documentSymbol/hierarchicalDocumentSymbolSupport");
  if (const Json &limit =
          lookup(capabilities, "textDocument/foldingRange/rangeLimit");
      limit.is_number_unsigned())
    options.mostFolds = limit;
  for (const Json &folder : lookup(params, "workspaceFolders"))
    if (const Json &uri = lookup(folder, "uri"); uri.is_string())
      options.folders.push_back(uri);
  if (const Json &root = lookup(params, "rootUri");
      root.is_string() && options.folders.empty())
    options.folders.push_back(root);

  options.diagnostics = lookup(settings, "diagnostics") != false;
  options.hoverPreviews = lookup(settings, "hoverPreviews") != false;
  options.hoverCommands = lookup(settings, "hoverCommands") == true;
  // A client that registers a server's commands by name, as VS Code does, fails
  // on the second server that has one.
  if (lookup(settings, "testCommand") == true)
    options.testCommand = TestCommand::Client;
  else if (!options.resolvesEdits ||
           (lookup(capabilities, "textDocument/codeLens").is_object() &&
            !has("workspace/executeCommand/dynamicRegistration")))
    options.testCommand = TestCommand::Server;
  options.settings = settings;
  if (llvm::Error error = readLimit(settings, "timeLimitMs", options.timeLimit))
    return error;
  if (llvm::Error error =
          readLimit(settings, "maxFileBytes", options.maxFileBytes))
    return error;
  return options;
}

WorkspaceEdit ClientOptions::makeEdit(DocumentId document,
                                      const PositionMap &positions,
                                      llvm::ArrayRef<TextEdit> edits) const {
  std::vector<RangeEdit> list;
  for (const TextEdit &edit : edits)
    list.push_back({positions.toRange(edit.range), edit.text});
  WorkspaceEdit result;
  if (documentChanges)
    result.documentChanges.emplace().push_back({document, std::move(list)});
  else
    result.changes.emplace()[document.uri] = std::move(list);
  return result;
}

} // namespace mlir::assist
