// What holds for the syntax tree of any text. Each check throws if it fails.

#ifndef MLIR_ASSIST_TESTS_SYNTAX_PROPERTIES_H
#define MLIR_ASSIST_TESTS_SYNTAX_PROPERTIES_H

#include "transforms/syntax/SyntaxTree.h"

namespace mlir::assist {

/// Takes `acme` for unknown.
bool knowsAllButAcme(StringRef dialect);

/// The tokens of the nodes spell the text, and each name has its place.
void checkTree(const SyntaxTree &tree);

/// Edits `text`, whose tree is `tree`. The updated tree equals a fresh one.
void checkUpdate(SyntaxTree &tree, const KnowsDialect &knows, std::string &text,
                 const TextEdit &edit);

} // namespace mlir::assist

#endif
