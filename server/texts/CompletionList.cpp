#include "server/texts/CompletionList.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::assist {

static int lspKindOf(Candidate::Kind kind) {
  constexpr int kFunction = 3, kField = 5, kVariable = 6, kClass = 7,
                kModule = 9, kReference = 18, kConstant = 21;
  switch (kind) {
  case Candidate::Value:
    return kVariable;
  case Candidate::Label:
    return kReference;
  case Candidate::Symbol:
    return kFunction;
  case Candidate::Alias:
    return kConstant;
  case Candidate::Dialect:
    return kModule;
  case Candidate::Op:
    return kField;
  case Candidate::AttributeOrType:
    return kClass;
  }
  llvm_unreachable("all kinds are handled");
}

bool CompletionList::takes(StringRef text) {
  isFinished |= site.endsLine && text == site.typed.in(file.source.text());
  return seen.insert(text).second;
}

void CompletionList::add(llvm::ArrayRef<Candidate> candidates) {
  // The editor filters a list that it has whole, and asks again for another.
  constexpr size_t kMost = 200;
  StringRef typed = site.typed.in(file.source.text());
  bool filters = candidates.size() > kMost;
  isCut |= filters;
  size_t count = 0;
  for (const Candidate &candidate : candidates) {
    if (filters && candidate.text != typed &&
        (count >= kMost || !matchesLoosely(candidate.text, typed)))
      continue;
    Json item = {{"label", candidate.text},
                 {"kind", lspKindOf(candidate.kind)},
                 {"sortText", llvm::formatv("0{0,0+5}", items.size()).str()}};
    if (!candidate.detail.empty())
      item["detail"] = candidate.detail;
    add(std::move(item), candidate.text);
    ++count;
  }
}

void CompletionList::add(Json item, const std::string &text) {
  if (!takes(text))
    return;
  item["textEdit"] = {{"range", file.positions().toRange(site.typed)},
                      {"newText", text}};
  items.push_back(std::move(item));
}

// Editors accept an item on Enter, which must end a finished line. They ask
// again at each key if the list is incomplete.
Json CompletionList::finish() && {
  return {{"isIncomplete", isCut || site.endsLine},
          {"items", isFinished ? Json::array() : std::move(items)}};
}

} // namespace mlir::assist
