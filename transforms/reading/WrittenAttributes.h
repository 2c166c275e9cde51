#ifndef MLIR_ASSIST_TRANSFORMS_READING_WRITTENATTRIBUTES_H
#define MLIR_ASSIST_TRANSFORMS_READING_WRITTENATTRIBUTES_H

#include "mlir/IR/Operation.h"

namespace mlir::assist {

/// An attribute that linalg caches on its ops. It is never in the text.
constexpr llvm::StringLiteral kMemoizedMaps = "linalg.memoized_indexing_maps";

/// The attributes that belong in the text, other than properties.
inline DictionaryAttr writtenAttributes(Operation *op) {
  DictionaryAttr all = op->getRawDictionaryAttrs();
  if (!all.contains(kMemoizedMaps))
    return all;
  NamedAttrList attributes(all);
  attributes.erase(kMemoizedMaps);
  return attributes.getDictionary(op->getContext());
}

} // namespace mlir::assist

#endif
