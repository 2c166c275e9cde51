// The input is BEFORE`REMOVED`INSERTED`AFTER: a text and an edit of it. Its
// tree must hold all of the text, and equal a fresh one after the edit and
// after its undoing.

#include "tests/fuzz/Targets.h"
#include "tests/syntax/Properties.h"
#include "llvm/ADT/Twine.h"

namespace mlir::assist {

void fuzzSyntax(StringRef input) {
  SmallVector<StringRef> parts;
  input.split(parts, '`', /*MaxSplit=*/3);
  parts.resize(4);
  StringRef before = parts[0], removed = parts[1], inserted = parts[2];
  std::string text = (before + removed + parts[3]).str();
  KnowsDialect knows = text.size() % 2 ? knowsAllButAcme : KnowsDialect();

  SyntaxTree tree(text, knows);
  checkTree(tree);
  for (int turn = 0; turn < 2; ++turn, std::swap(removed, inserted))
    checkUpdate(
        tree, knows, text,
        {{before.size(), before.size() + removed.size()}, inserted.str()});
}

} // namespace mlir::assist
