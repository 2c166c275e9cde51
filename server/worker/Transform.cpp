// mlir-assist/transform: one action, as an edit.

#include "server/worker/Handlers.h"

namespace mlir::assist {

/// Handles refer to the edited text, of which this builds only the lines that
/// they and the edits span.
static auto describeHandles(const OpenFile &file, const Change &change) {
  llvm::StringRef text = file.document.text();
  size_t begin = text.size(), end = 0, removed = 0;
  for (const TextEdit &edit : change.edits) {
    begin = std::min(begin, edit.range.begin);
    end = edit.range.end;
    removed += edit.range.size();
  }
  for (const auto &[name, ranges] : change.handles) {
    for (TextRange range : ranges) {
      begin = std::min(begin, range.begin);
      end = std::max(end, range.end + removed);
    }
  }
  size_t firstLine = file.lines.lineAt(begin);
  begin = file.lines.startOf(firstLine);

  std::vector<TextEdit> edits = change.edits;
  for (TextEdit &edit : edits)
    edit.range = {edit.range.begin - begin, edit.range.end - begin};
  std::string edited = applyEdits(text.slice(begin, end), edits);
  LineIndex lines(edited);
  auto positionOf = [&](size_t offset) {
    Position position =
        PositionMap{edited, lines, file.client.encoding}.toPosition(offset -
                                                                    begin);
    return Position{firstLine + position.line, position.character};
  };

  std::map<std::string, std::vector<Range>> handles;
  for (const auto &[name, ranges] : change.handles) {
    std::vector<Range> &list = handles[name];
    for (TextRange range : ranges)
      list.push_back({positionOf(range.begin), positionOf(range.end)});
  }
  return handles;
}

llvm::Expected<TransformResult> handleTransform(OpenFile &file,
                                                const TransformParams &params) {
  const auto &[document, position, action, options, end] = params;
  Cursor cursor = file.cursor(position, end);
  llvm::Expected<Change> change =
      file.document.transform(cursor, action, options);
  if (!change)
    return change.takeError();
  llvm::Expected<Json> step = file.document.recipeStep(cursor, action, options);
  if (!step)
    return step.takeError();
  return TransformResult{file.makeEdit(change->edits),
                         change->title,
                         change->summary,
                         change->guarantee.toJson(),
                         describeHandles(file, *change),
                         std::move(*step)};
}

} // namespace mlir::assist
