// The comma-separated lists in the head of an op.

#ifndef MLIR_ASSIST_TRANSFORMS_REDUCING_LISTS_H
#define MLIR_ASSIST_TRANSFORMS_REDUCING_LISTS_H

#include "transforms/syntax/SyntaxNode.h"
#include "transforms/syntax/Terms.h"

namespace mlir::assist {

/// The terms after an op's name, without its regions. Their offsets are those
/// of the document.
std::vector<Term> headTermsOf(const SyntaxNode &node);

inline TextRange rangeOf(const Term &term) {
  return {term.first.begin, term.first.begin + term.text.size()};
}
inline TextRange rangeOf(ArrayRef<Term> terms) {
  return {terms.front().first.begin, rangeOf(terms.back()).end};
}

/// What stands between the commas. None is empty.
SmallVector<ArrayRef<Term>> elementsOf(ArrayRef<Term> terms);

/// The types that `terms` start with, as in `f32, i1` and `(f32, i1)`.
SmallVector<ArrayRef<Term>> leadingTypesIn(ArrayRef<Term> terms);

} // namespace mlir::assist

#endif
