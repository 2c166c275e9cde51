#include "server/navigator/Navigator.h"
#include "server/navigator/Formatting.h"
#include "server/navigator/Names.h"
#include "server/navigator/Structure.h"
#include "server/navigator/Tests.h"
#include "server/navigator/Workspace.h"
#include "server/protocol/Methods.h"

namespace mlir::assist {
namespace {

class Navigator : public Service {
public:
  Navigator(const Setup &setup, const ClientOptions &client)
      : setup(setup), client(client), workspace(setup, client) {}

  void update(const std::string &uri, const TextUpdate &update) override {
    files.try_emplace(uri, setup, client, uri).first->second.update(update);
  }
  void close(const std::string &uri) override { files.erase(uri); }
  Reply answer(StringRef method, const std::string &uri,
               const Json &params) override;

private:
  const Setup &setup;
  const ClientOptions &client;
  std::map<std::string, OpenText> files;
  Workspace workspace;
};

Reply Navigator::answer(StringRef method, const std::string &uri,
                        const Json &params) {
  if (method == "workspace/symbol")
    return Reply::success(workspace.findSymbols(params, files));
  if (method == kListTestsMethod)
    return Reply::success(handleListTests(params, files, client.encoding));
  const OpenText &file = files.at(uri);
  method.consume_front("textDocument/");
  if (method == "completion")
    return Reply::success(handleCompletion(file, params));
  if (method == "definition")
    return Reply::success(handleDefinition(file, params));
  if (method == "references")
    return Reply::success(handleReferences(file, params));
  if (method == "documentHighlight")
    return Reply::success(handleHighlight(file, params));
  if (method == "prepareRename")
    return Reply::of(handlePrepareRename(file, params));
  if (method == "rename")
    return Reply::of(handleRename(file, params));
  if (method == "documentSymbol")
    return Reply::success(handleOutline(file));
  if (method == "codeLens")
    return Reply::success(handleCodeLens(file));
  if (method == "foldingRange")
    return Reply::success(handleFolding(file));
  if (method == "formatting")
    return Reply::success(handleFormatting(file, std::nullopt));
  if (method == "rangeFormatting")
    return Reply::success(
        handleFormatting(file, params.get<RangeParams>().range));
  assert(method == "selectionRange" && "the router sends nothing else");
  return Reply::success(handleSelection(file, params));
}

} // namespace

void runNavigator(Channel &router, const Setup &setup,
                  const ClientOptions &options) {
  Navigator navigator(setup, options);
  serve(router, navigator);
}

} // namespace mlir::assist
