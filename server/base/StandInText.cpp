#include "server/base/StandInText.h"
#include "server/protocol/Diagnostic.h"
#include "server/protocol/Service.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::assist {

StandInText::StandInText(std::string text, StandIns standIns)
    : original(std::move(text)), edited(original, standIns.edits),
      originalLines(original), editedLines(edited.text),
      found(std::move(standIns.notes)) {}

PositionMap StandInText::originalPositions() const {
  return {original, originalLines, Encoding::Utf8};
}

PositionMap StandInText::editedPositions() const {
  return {edited.text, editedLines, Encoding::Utf8};
}

Position StandInText::toEdited(Position position) const {
  return editedPositions().toPosition(
      edited.toEdited(originalPositions().toOffset(position)));
}

Position StandInText::toOriginal(Position position) const {
  return originalPositions().toPosition(
      edited.toOriginal(editedPositions().toOffset(position)));
}

Json StandInText::notes() const {
  Json diagnostics = Json::array();
  for (const StandIns::Note &note : found)
    diagnostics.push_back(makeHintDiagnostic(
        originalPositions().toRange(note.range), note.message));
  return diagnostics;
}

/// MLIR lists the dialects that it has, and prints the op that it rejects.
static void hideInMessages(Json &diagnostic) {
  auto &message = diagnostic["message"].get_ref<std::string &>();
  if (mentionsStandIn(message)) {
    llvm::StringRef line = llvm::StringRef(message).split('\n').first;
    llvm::SmallVector<llvm::StringRef> items;
    line.split(items, ", ");
    llvm::erase_if(items, mentionsStandIn);
    message = items.empty() ? "this op is not valid" : llvm::join(items, ", ");
  }
  if (auto notes = diagnostic.find("relatedInformation");
      notes != diagnostic.end())
    for (Json &note : *notes)
      hideInMessages(note);
}

void hideStandIns(llvm::StringRef method, Json &result) {
  auto isAboutStandIn = [](const Json &value) {
    return mentionsStandIn(value.dump());
  };
  if (method == kCheckMethod)
    for (Json &diagnostic : result)
      hideInMessages(diagnostic);
  if (method == "textDocument/hover" && isAboutStandIn(result))
    result = nullptr;
  if (method == "textDocument/completion" && result.contains("items"))
    std::erase_if(result["items"].get_ref<Json::array_t &>(), isAboutStandIn);
}

} // namespace mlir::assist
