// Ops that the actions cannot read, in programs that must still be run.

#ifndef MLIR_ASSIST_TESTS_RANDOM_OPAQUE_H
#define MLIR_ASSIST_TESTS_RANDOM_OPAQUE_H

#include "tests/random/Program.h"

namespace mlir::assist {

/// Starts the name of a dialect that has been renamed.
constexpr llvm::StringLiteral kDisguise = "disguised_";

/// Renames one of `dialects` that the text has, if it has any.
std::string disguise(StringRef text, ArrayRef<std::string> dialects,
                     Random &random);

/// Writes an op of an unknown dialect that defines a new symbol.
void writeSymbolDefinition(Program &p);

/// A symbol that such ops define twice.
std::optional<std::string> findRepeatedSymbol(StringRef text);

/// The text with its dialects' own names, and without those ops.
std::string reveal(StringRef text);

} // namespace mlir::assist

#endif
