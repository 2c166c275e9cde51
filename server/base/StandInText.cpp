#include "server/base/StandInText.h"
#include "server/process/Service.h"
#include "server/protocol/Diagnostic.h"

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
static void hideInMessages(Json &diagnostic, bool hasStandIns) {
  if (!diagnostic["message"].is_string())
    return;
  auto &message = diagnostic["message"].get_ref<std::string &>();
  std::string listed = ", " + standInDialect().str() + ",";
  if (size_t at = message.find(listed); at != std::string::npos)
    message.replace(at, listed.size(), ",");
  if (hasStandIns && llvm::StringRef(message).contains(standInDialect())) {
    message.resize(std::min(message.size(), message.find('\n')));
    if (llvm::StringRef(message).contains(standInDialect()))
      message = "this op is not valid";
  }
  if (auto notes = diagnostic.find("relatedInformation");
      notes != diagnostic.end())
    for (Json &note : *notes)
      hideInMessages(note, hasStandIns);
}

void hideStandIns(llvm::StringRef method, Json &result, bool hasStandIns) {
  auto isAboutStandIn = [&](const Json &text) {
    return hasStandIns &&
           llvm::StringRef(text.dump()).contains(standInDialect());
  };
  if (method == kCheckMethod)
    for (Json &diagnostic : result)
      hideInMessages(diagnostic, hasStandIns);
  if (method == "textDocument/hover" && isAboutStandIn(result))
    result = nullptr;
  if (method != "textDocument/completion" ||
      !lookup(result, "items").is_array())
    return;
  std::erase_if(result["items"].get_ref<Json::array_t &>(),
                [](const Json &item) {
                  return lookup(item, "detail") == "dialect" &&
                         llvm::StringRef(item.value("label", "")).ltrim("#!") ==
                             standInDialect();
                });
  for (Json &item : result["items"])
    if (isAboutStandIn(lookup(item, "detail")))
      item.erase("detail");
}

} // namespace mlir::assist
