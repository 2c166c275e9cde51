// mlir-assist/runScript: what a transform script does up to a position.

#include "server/worker/Handlers.h"
#include "transforms/document/ScriptPreview.h"
#include "transforms/support/Failure.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace mlir::assist {

static std::string summarize(const ScriptPreview &preview, StringRef before,
                             std::optional<Position> position) {
  if (preview.lacksPayload)
    return "This file has a script, but no payload";
  if (!preview.text)
    return "The script failed";
  std::string summary =
      preview.hasStopped ? "Ran up to line " + llvm::utostr(position->line + 1)
                         : "Ran the whole script";
  if (*preview.text == before)
    summary += ", with no change";
  for (const ScriptPreview::Handle &handle : preview.handles)
    summary += "; " + handle.name + " holds " + handle.contents;
  if (size_t count = preview.messages.size())
    summary += "; " + counted(count, "message");
  return summary;
}

static LspDiagnostic::Severity severityOf(const ScriptMessage &message) {
  return message.severity == ScriptMessage::Error ? LspDiagnostic::Error
         : message.severity == ScriptMessage::Warning
             ? LspDiagnostic::Warning
             : LspDiagnostic::Information;
}

llvm::Expected<RunScriptResult> handleRunScript(OpenFile &file,
                                                const RunScriptParams &params) {
  const auto &[document, position, other] = params;
  std::optional<size_t> offset;
  if (position)
    offset = file.positions().toOffset(*position);
  llvm::Expected<ScriptPreview> preview = file.document.previewScript(
      offset, other ? std::optional(other->text) : std::nullopt);
  if (!preview)
    return preview.takeError();

  StringRef before = other ? other->text : file.document.text();
  LineIndex linesOfOther(other ? before : "");
  auto locate = [&](ScriptMessage::Place place) -> FileRange {
    if (!other || !place.isInPayload)
      return {file.uri, file.positions().toRange(place.range)};
    return {other->uri,
            PositionMap{before, linesOfOther, file.client.encoding}.toRange(
                place.range)};
  };
  RunScriptResult result{summarize(*preview, before, position),
                         preview->text,
                         {},
                         {},
                         preview->lacksPayload};
  for (const ScriptMessage &message : preview->messages) {
    auto [uri, range] = locate(message.place);
    std::vector<RelatedInformation> notes;
    for (const ScriptMessage::Note &note : message.notes)
      notes.push_back({locate(note.place), note.text});
    result.messages.push_back({uri,
                               {range, severityOf(message), message.text,
                                "transform script", std::move(notes)}});
  }
  if (!preview->text)
    return result;
  LineIndex lines(*preview->text);
  PositionMap after{*preview->text, lines, file.client.encoding};
  for (const auto &[name, contents, ops] : preview->handles) {
    result.handles.push_back({name, contents, {}});
    for (TextRange op : ops)
      result.handles.back().ranges.push_back(after.toRange(op));
  }
  return result;
}

} // namespace mlir::assist
