// The FileCheck variables that stand for the values, labels and aliases of a
// tool's output, and their names.

#ifndef MLIR_ASSIST_TRANSFORMS_UPDATING_VARIABLES_H
#define MLIR_ASSIST_TRANSFORMS_UPDATING_VARIABLES_H

#include "transforms/updating/Check.h"
#include "transforms/updating/Counterparts.h"

namespace mlir::assist {

/// One place where a variable stands for a name.
struct VariableUse {
  std::string name;
  /// What it matches, if this is its first place.
  StringRef regex;
  bool isUnusedParameter = false;
};

/// For the values and the successors in one chunk of output, by the offsets of
/// their tokens. `functions` are its labelled ops.
DenseMap<size_t, VariableUse>
nameLocalVariables(const Scopes &scopes, ArrayRef<const SyntaxNode *> functions,
                   const Counterparts &counterparts, const Prefixes &prefixes);

/// For an alias of the output: the name of the source's alias with the same
/// value, or else its own. It is global, so that it outlives a label.
std::string aliasVariableName(const SyntaxNode &alias,
                              const SyntaxChunk &source);

/// `stem`, or else the first of `stem_1`, `stem_2`... that is free.
std::string freeName(StringRef stem, const Prefixes &prefixes,
                     function_ref<bool(StringRef)> isTaken);

} // namespace mlir::assist

#endif
