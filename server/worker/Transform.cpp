// mlir-assist/transform: one action, as an edit.

#include "server/worker/Handlers.h"

namespace mlir::assist {

Json makeWorkspaceEdit(const OpenFile &file, llvm::ArrayRef<TextEdit> edits) {
  Json list = Json::array();
  for (const TextEdit &edit : edits)
    list.push_back({{"range", file.positions().toRange(edit.range)},
                    {"newText", edit.text}});

  Json result;
  if (file.client.documentChanges)
    result["documentChanges"].push_back(
        {{"textDocument", {{"uri", file.uri}, {"version", file.version}}},
         {"edits", std::move(list)}});
  else
    result["changes"][file.uri] = std::move(list);
  return result;
}

/// Handles refer to the edited text, of which this builds only the lines that
/// they and the edits span.
static Json describeHandles(const OpenFile &file, const Change &change) {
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

  Json handles = Json::object();
  for (const auto &[name, ranges] : change.handles) {
    Json &list = handles[name] = Json::array();
    for (TextRange range : ranges)
      list.push_back(
          {{"start", positionOf(range.begin)}, {"end", positionOf(range.end)}});
  }
  return handles;
}

Cursor cursorOf(const OpenFile &file, const Json &params) {
  const Json &end = lookup(params, "end");
  return {file.positions().toOffset(params.at("position")),
          end.is_null() ? 0 : file.positions().toOffset(end)};
}

llvm::Expected<Json> handleTransform(OpenFile &file, const Json &params) {
  std::string action = params.at("action");
  Cursor cursor = cursorOf(file, params);
  const Json &options = lookup(params, "options");
  llvm::Expected<Change> change =
      file.document.transform(cursor, action, options);
  if (!change)
    return change.takeError();
  llvm::Expected<Json> step = file.document.recipeStep(cursor, action, options);
  if (!step)
    return step.takeError();
  return Json{{"edit", makeWorkspaceEdit(file, change->edits)},
              {"title", change->title},
              {"summary", change->summary},
              {"guarantee", change->guarantee.toJson()},
              {"handles", describeHandles(file, *change)},
              {"step", std::move(*step)}};
}

} // namespace mlir::assist
