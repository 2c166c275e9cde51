// The symbols of the open documents, and of the .mlir files in the workspace.

#ifndef MLIR_ASSIST_SERVER_NAVIGATOR_WORKSPACE_H
#define MLIR_ASSIST_SERVER_NAVIGATOR_WORKSPACE_H

#include "server/navigator/Structure.h"
#include <filesystem>

namespace mlir::assist {

class Workspace {
public:
  Workspace(const Setup &setup, const ClientOptions &client)
      : knows(dialectsOf(setup)), encoding(client.encoding) {}

  Json findSymbols(const WorkspaceSymbolParams &params,
                   const std::map<std::string, OpenText> &open);

private:
  struct File {
    std::filesystem::file_time_type modified;
    std::vector<FlatSymbol> symbols;
    /// The last walk that found it.
    unsigned walk = 0;
  };

  /// Takes a second at most. The next request goes on where this one stopped.
  void walk(const std::vector<std::string> &folders);
  void visit(const std::filesystem::directory_entry &entry);

  KnowsDialect knows;
  Encoding encoding;
  std::map<std::string, File> files;
  std::vector<std::filesystem::path> unvisited;
  unsigned walks = 0;
};

} // namespace mlir::assist

#endif
