// The input is a case (tests/cases/README.md) with comments and line breaks in
// odd places. Its action may refuse, but must not fail or lose a comment.

#include "tests/core/Support.h"
#include "tests/fuzz/Targets.h"
#include "transforms/syntax/Lexer.h"
#include <set>

namespace mlir::assist {

void fuzzComments(StringRef input) {
  if (!input.contains("// <- here"))
    return;
  Case one{"", input.str()};
  llvm::Expected<std::string> edited = one.apply(one.text);
  if (!edited) {
    Failure failure = Failure::take(edited.takeError());
    return require(failure.kind == Failure::Kind::Refused,
                   "an error is a refusal: " + failure.reason);
  }
  std::multiset<StringRef> kept;
  for (StringRef comment : commentsIn(*edited))
    kept.insert(comment.rtrim());
  for (StringRef comment : commentsIn(input))
    require(bool(kept.extract(comment.rtrim())),
            "this comment is kept: " + comment.str());
}

} // namespace mlir::assist
