// The directives that a test already has, and the function that each is about.
// They may stand above it, in it, below it or at the end of the file.

#ifndef MLIR_ASSIST_TRANSFORMS_UPDATING_OLDCHECKS_H
#define MLIR_ASSIST_TRANSFORMS_UPDATING_OLDCHECKS_H

#include "transforms/updating/Check.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::assist {

struct OldCheck {
  Directive directive;
  /// From 0.
  size_t line;
  size_t chunk;
  /// Null if it is about what stands between functions.
  const SyntaxNode *function = nullptr;
  /// For `#[[MAP:.+]] = value`: the variable, and the rest without blanks.
  StringRef alias;
  std::string aliasValue;
};

/// What the tools printed, as far as it tells what a directive is about.
struct Printed {
  void add(const SyntaxTree &output);

  llvm::StringSet<> symbols;
  /// `leadOf` the lines in functions, and of the others.
  llvm::StringSet<> innerLeads, outerLeads;
};

/// Those in comments that have one of `wanted`, of all the `prefixes` in use.
std::vector<OldCheck> oldChecksIn(const SyntaxTree &source,
                                  const Prefixes &prefixes,
                                  ArrayRef<std::string> wanted,
                                  const Printed &printed);

} // namespace mlir::assist

#endif
