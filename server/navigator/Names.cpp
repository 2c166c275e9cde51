#include "server/navigator/Names.h"
#include "server/navigator/PassNames.h"
#include "server/protocol/Uri.h"
#include "server/texts/CompletionList.h"
#include "transforms/editing/CheckVariables.h"
#include "transforms/editing/Rename.h"
#include <filesystem>

namespace mlir::assist {

/// Of the name or FileCheck variable at a position, and whether each defines
/// it.
static std::vector<std::pair<Range, bool>> occurrencesAt(const OpenText &file,
                                                         Position position) {
  PositionMap positions = file.positions();
  size_t offset = positions.toOffset(position);
  std::vector<std::pair<Range, bool>> found;
  if (auto variable = checkVariableAt(file.source, offset))
    for (TextRange range : variable->occurrences)
      found.emplace_back(positions.toRange(range),
                         llvm::is_contained(variable->definitions, range));
  else if (auto entity = entityAt(file.source, offset))
    for (Token token : entity->occurrences)
      found.emplace_back(positions.toRange(token.range()),
                         token.range() == entity->definition);
  return found;
}

Json handleCompletion(const OpenText &file, const PositionParams &params) {
  StringRef text = file.source.text();
  size_t offset = file.positions().toOffset(params.position);
  if (Json passes = completePassName(file, offset); !passes.is_null())
    return passes;
  std::optional<CompletionSite> site = findCompletionSite(text, offset);
  // A dash opens the list for the sake of RUN lines only.
  if (!site || (site->typed.empty() && text.take_front(offset).ends_with("-")))
    return CompletionList::none();
  if (!llvm::is_contained({"%", "^", "@"}, site->sigil))
    return nullptr;
  CompletionList list(file, *site);
  list.add(candidatesAt(file.source, *site));
  return std::move(list).finish();
}

std::vector<FileRange> handleDefinition(const OpenText &file,
                                        const PositionParams &params) {
  size_t offset = file.positions().toOffset(params.position);
  if (std::optional<Entity> entity = entityAt(file.source, offset);
      entity && entity->definer)
    return {{file.uri, file.positions().toRange(entity->definition)}};

  std::vector<FileRange> found;
  if (auto variable = checkVariableAt(file.source, offset)) {
    for (TextRange range : variable->reaching)
      found.push_back({file.uri, file.positions().toRange(range)});
    return found;
  }
  auto folder = std::filesystem::path(filePath(file.uri)).parent_path();
  for (const auto &[path, line, column] : locationsAt(file.source, offset)) {
    Position start{std::max(line, 1u) - 1, std::max(column, 1u) - 1};
    if (std::string uri = fileUri((folder / path).lexically_normal().string());
        !uri.empty())
      found.push_back({uri, {start, start}});
  }
  return found;
}

std::vector<FileRange> handleReferences(const OpenText &file,
                                        const ReferenceParams &params) {
  std::vector<FileRange> found;
  for (auto [range, defines] : occurrencesAt(file, params.position))
    if (!defines || !params.context || params.context->includeDeclaration)
      found.push_back({file.uri, range});
  return found;
}

Json handleHighlight(const OpenText &file, const PositionParams &params) {
  constexpr int kRead = 2, kWrite = 3;
  Json found = Json::array();
  for (auto [range, defines] : occurrencesAt(file, params.position))
    found.push_back({{"range", range}, {"kind", defines ? kWrite : kRead}});
  return found;
}

llvm::Expected<Json> handlePrepareRename(const OpenText &file,
                                         const PositionParams &params) {
  size_t offset = file.positions().toOffset(params.position);
  auto offer = [&](TextRange name) {
    return Json{{"range", file.positions().toRange(name)},
                {"placeholder", name.in(file.source.text())}};
  };
  if (auto variable = checkVariableAt(file.source, offset))
    return offer(variable->name);
  llvm::Expected<Entity> entity = prepareRename(file.source, offset);
  if (!entity)
    return entity.takeError();
  return offer(entity->token.range());
}

llvm::Expected<WorkspaceEdit> handleRename(const OpenText &file,
                                           const RenameParams &params) {
  size_t offset = file.positions().toOffset(params.position);
  std::optional<CheckVariable> variable = checkVariableAt(file.source, offset);
  llvm::Expected<std::vector<TextEdit>> edits =
      variable ? renameCheckVariable(file.source, *variable, params.newName)
               : rename(file.source, offset, params.newName);
  if (!edits)
    return edits.takeError();
  return file.makeEdit(*edits);
}

} // namespace mlir::assist
