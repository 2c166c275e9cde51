#include "server/navigator/Names.h"
#include "server/navigator/PassNames.h"
#include "server/protocol/Uri.h"
#include "server/texts/CompletionList.h"
#include "transforms/editing/Rename.h"
#include <filesystem>

namespace mlir::assist {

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
  PositionMap positions = file.positions();
  std::vector<FileRange> found;
  if (auto entity = entityAt(file.source, positions.toOffset(params.position)))
    for (Token token : entity->occurrences)
      if (token.range() != entity->definition || !params.context ||
          params.context->includeDeclaration)
        found.push_back({file.uri, positions.toRange(token.range())});
  return found;
}

Json handleHighlight(const OpenText &file, const PositionParams &params) {
  constexpr int kRead = 2, kWrite = 3;
  PositionMap positions = file.positions();
  Json found = Json::array();
  if (auto entity = entityAt(file.source, positions.toOffset(params.position)))
    for (Token token : entity->occurrences)
      found.push_back(
          {{"range", positions.toRange(token.range())},
           {"kind", token.range() == entity->definition ? kWrite : kRead}});
  return found;
}

llvm::Expected<Json> handlePrepareRename(const OpenText &file,
                                         const PositionParams &params) {
  llvm::Expected<Entity> entity =
      prepareRename(file.source, file.positions().toOffset(params.position));
  if (!entity)
    return entity.takeError();
  return Json{{"range", file.positions().toRange(entity->token.range())},
              {"placeholder", entity->token.text}};
}

llvm::Expected<WorkspaceEdit> handleRename(const OpenText &file,
                                           const RenameParams &params) {
  llvm::Expected<std::vector<TextEdit>> edits = rename(
      file.source, file.positions().toOffset(params.position), params.newName);
  if (!edits)
    return edits.takeError();
  return file.makeEdit(*edits);
}

} // namespace mlir::assist
