// The ways to make a text smaller. Each function lists its cuts in source
// order. None knows the syntax of an op, so some give invalid code, which tests
// reject.

#ifndef MLIR_ASSIST_TRANSFORMS_REDUCING_CUTS_H
#define MLIR_ASSIST_TRANSFORMS_REDUCING_CUTS_H

#include "transforms/reducing/Specimen.h"

namespace mlir::assist {

// NodeCuts.cpp

std::vector<Cut> chunkCuts(const Specimen &specimen);
/// Comments and empty lines.
std::vector<Cut> commentCuts(const Specimen &specimen);
/// The functions, globals, modules and aliases that nothing else refers to.
std::vector<Cut> definitionCuts(const Specimen &specimen);
/// The ops at a level, but for definitions and what seem to be terminators.
std::vector<Cut> opCuts(const Specimen &specimen, unsigned level);
std::vector<Cut> nodeCuts(const Specimen &specimen, unsigned level);
/// Replaces an op with the ops of one of its regions.
std::vector<Cut> unwrappingCuts(const Specimen &specimen, unsigned level);
/// Replaces the result of an op with its first operand.
std::vector<Cut> bypassCuts(const Specimen &specimen);

// ListCuts.cpp

/// What a function returns, with the types in its signature.
std::vector<Cut> returnCuts(const Specimen &specimen);
/// The unused arguments of functions.
std::vector<Cut> argumentCuts(const Specimen &specimen);
/// Each with its type.
std::vector<Cut> operandCuts(const Specimen &specimen);
/// Dictionaries, their entries, and locations.
std::vector<Cut> attributeCuts(const Specimen &specimen);

} // namespace mlir::assist

#endif
