#include "server/base/StandInText.h"
#include "server/protocol/Diagnostic.h"
#include "server/protocol/Service.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::assist {

StandInText::StandInText(llvm::StringRef text, const StandIns &standIns)
    : positions(text, standIns.edits, applyEdits(text, standIns.edits)) {
  LineIndex lines(text);
  for (const StandIns::Note &note : standIns.notes)
    hints.push_back(makeHintDiagnostic(
        PositionMap{text, lines, Encoding::Utf8}.toRange(note.range),
        note.message));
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
