#include "server/navigator/PassNames.h"
#include "server/texts/CompletionList.h"
#include "transforms/actions/upstream/Pipeline.h"

namespace mlir::assist {

Json completePassName(const OpenText &file, size_t offset) {
  StringRef text = file.source.text();
  std::optional<TextRange> typed = passNameBefore(text, offset);
  if (!typed)
    return nullptr;
  bool endsLine = text.slice(offset, lineEnd(text, offset)).trim().empty();
  CompletionList list(file, {.typed = *typed, .endsLine = endsLine});
  constexpr int kFunction = 3;
  for (const auto &[name, summary] : knownPasses())
    list.add({{"label", name}, {"kind", kFunction}, {"detail", summary}}, name);
  return std::move(list).finish();
}

} // namespace mlir::assist
