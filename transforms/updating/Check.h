// A FileCheck directive that is about to be written.

#ifndef MLIR_ASSIST_TRANSFORMS_UPDATING_CHECK_H
#define MLIR_ASSIST_TRANSFORMS_UPDATING_CHECK_H

#include "transforms/syntax/Directives.h"
#include "transforms/syntax/SyntaxTree.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace mlir::assist {

struct Check {
  Directive::Kind kind = Directive::Plain;
  std::string prefix, pattern;
  /// Of its line of output, within its function.
  size_t indent = 0;
  /// Whether FileCheck will match the blanks between the colon and the pattern.
  bool matchesIndent = false;

  /// What it stems from in the source: a chunk, and maybe a function and an op.
  size_t chunk = 0;
  const SyntaxNode *function = nullptr, *op = nullptr;
  /// The variable of the alias whose definition it checks.
  std::string alias;
  /// Whether its line of output is MLIR.
  bool isCode = true;

  /// The lines of the source that it may go before, given the directives that
  /// stay.
  size_t earliestLine = 0, latestLine = SIZE_MAX;
};

/// The pairs of positions at which two lists agree, in order.
std::vector<std::pair<size_t, size_t>>
commonItems(ArrayRef<std::string> first, ArrayRef<std::string> second);

/// What gets a CHECK-LABEL: the functions in `root`, and other symbols with a
/// body that hold none.
std::vector<const SyntaxNode *> labelledOpsIn(const SyntaxNode &root);

/// The op's name in a pattern or a line of output, or else its first character,
/// such as `}`.
StringRef leadOf(StringRef line);

/// `addf` for `arith.addf`. It tends to survive a change of dialect.
inline StringRef mnemonicOf(StringRef opName) {
  return opName.substr(opName.rfind('.') + 1);
}

std::string withoutBlanks(StringRef text);

} // namespace mlir::assist

#endif
