// Completion that never gets in the way of correct typing.

#ifndef MLIR_ASSIST_SERVER_TEXTS_COMPLETIONLIST_H
#define MLIR_ASSIST_SERVER_TEXTS_COMPLETIONLIST_H

#include "server/texts/OpenText.h"
#include "transforms/editing/Candidates.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::assist {

class CompletionList {
public:
  CompletionList(const OpenText &file, CompletionSite site)
      : file(file), site(site) {}

  /// They keep their order, and come before the other items.
  void add(llvm::ArrayRef<Candidate> candidates);
  /// A CompletionItem that is to put `text` in place of what was typed.
  void add(Json item, const std::string &text);

  /// What is sent where nothing is to be offered.
  static Json none() {
    return {{"isIncomplete", false}, {"items", Json::array()}};
  }
  Json finish() &&;

private:
  bool takes(StringRef text);

  const OpenText &file;
  CompletionSite site;
  Json items = Json::array();
  llvm::StringSet<> seen;
  bool isCut = false, isFinished = false;
};

} // namespace mlir::assist

#endif
