#include "server/navigator/Workspace.h"
#include "server/protocol/Uri.h"
#include "transforms/editing/Candidates.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/MemoryBuffer.h"

namespace fs = std::filesystem;

namespace mlir::assist {

void Workspace::visit(const fs::directory_entry &entry) {
  // A larger one is a model with its weights.
  constexpr uintmax_t kMostBytes = 16 << 20;
  std::error_code code;
  if (entry.path().filename().string().starts_with('.'))
    return;
  if (entry.is_directory(code) && !entry.is_symlink(code))
    return unvisited.push_back(entry.path());
  if (entry.path().extension() != ".mlir" || !entry.is_regular_file(code) ||
      entry.file_size(code) > kMostBytes)
    return;
  File &file = files[entry.path()];
  file.walk = walks;
  fs::file_time_type modified = entry.last_write_time(code);
  if (std::exchange(file.modified, modified) == modified)
    return;
  file.symbols.clear();
  if (auto text = llvm::MemoryBuffer::getFileAsStream(entry.path().string())) {
    // Editors do not count the mark.
    StringRef content = (*text)->getBuffer();
    content.consume_front(kByteOrderMark);
    file.symbols = flatSymbolsOf(SyntaxTree(content, knows), encoding);
  }
}

void Workspace::walk(const std::vector<std::string> &folders) {
  Clock::time_point deadline = Clock::now() + std::chrono::seconds(1);
  if (unvisited.empty()) {
    ++walks;
    for (const std::string &uri : folders)
      if (std::string path = filePath(uri); !path.empty())
        unvisited.emplace_back(path);
  }
  while (!unvisited.empty() && Clock::now() < deadline) {
    fs::path folder = std::move(unvisited.back());
    unvisited.pop_back();
    std::error_code code;
    for (fs::directory_iterator next(folder, code), end; !code && next != end;
         next.increment(code))
      visit(*next);
  }
  if (unvisited.empty())
    std::erase_if(files,
                  [&](const auto &file) { return file.second.walk != walks; });
}

Json Workspace::findSymbols(const WorkspaceSymbolParams &params,
                            const std::map<std::string, OpenText> &open) {
  constexpr size_t kMost = 500;
  StringRef query = StringRef(params.query).trim().ltrim('@');
  // Those that are the query, that hold it, and that have its letters.
  std::array<Json::array_t, 3> ranked;
  auto search = [&](ArrayRef<FlatSymbol> symbols, auto uri) {
    for (const FlatSymbol &symbol : symbols) {
      StringRef name = symbol.name;
      if (!matchesLoosely(name, query))
        continue;
      Json::array_t &rank = ranked[name == query                      ? 0
                                   : name.contains_insensitive(query) ? 1
                                                                      : 2];
      if (rank.size() < kMost)
        rank.push_back(symbol.in(uri()));
    }
  };
  llvm::StringSet<> openPaths;
  for (const OpenText &file : llvm::make_second_range(open)) {
    openPaths.insert(filePath(file.uri));
    search(flatSymbolsOf(file.source.tree(), encoding),
           [&] { return file.uri; });
  }
  walk(params.folders.value_or(std::vector<std::string>()));
  for (const auto &[path, file] : files)
    if (!openPaths.contains(path))
      search(file.symbols, [&] { return fileUri(path); });

  Json::array_t found;
  for (Json::array_t &rank : ranked)
    llvm::append_range(found, rank);
  found.resize(std::min(found.size(), kMost));
  return found;
}

} // namespace mlir::assist
