// Turns what a tool printed into the checks that match it, line by line:
//
//   // CHECK-LABEL: func.func @twice(
//   // CHECK-SAME:      %[[X:.+]]: f32) -> f32 {
//   // CHECK-NEXT:    %[[SUM:.+]] = arith.addf %[[X]], %[[X]] : f32
//   // CHECK-NEXT:    return %[[SUM]] : f32
//   // CHECK-NEXT:  }

#ifndef MLIR_ASSIST_TRANSFORMS_UPDATING_OUTPUTCHECKS_H
#define MLIR_ASSIST_TRANSFORMS_UPDATING_OUTPUTCHECKS_H

#include "transforms/updating/Check.h"

namespace mlir::assist {

/// A directive that stays, and defines a variable for an alias.
struct KeptAlias {
  size_t chunk;
  std::string variable, value;
};

struct CheckOptions {
  /// All that the test uses.
  Prefixes prefixes;
  /// For FileCheck's --match-full-lines and --strict-whitespace.
  bool matchesFullLines = false, matchesBlanks = false;
  /// Whether `^` matches where the directive before ended, as in LLVM's
  /// FileCheck. Other programs of that name need not do so.
  bool anchorsAtLastMatch = false;
  /// The checks use their variables, and define no other of the same name.
  std::vector<KeptAlias> keptAliases;
};

/// In the order of the output. They have no prefix yet.
std::vector<Check> checksFor(const SyntaxTree &output, const SyntaxTree &source,
                             const CheckOptions &options);

} // namespace mlir::assist

#endif
