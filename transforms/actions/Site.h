// What a plan sees: an op, the selection that starts there, and the file.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_SITE_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_SITE_H

#include "mlir/IR/Operation.h"

namespace mlir::assist {

class Unit;

/// The functions that an action needs beside the one around its op, by the
/// names of symbols. They are then in the IR, where `SymbolTable` finds them.
struct Reach {
  SmallVector<StringRef> definitionsOf, usersOf;
};

/// It converts to its op, so a plan that needs no more takes an `Operation *`.
class Site {
public:
  /// Without a `unit`, the op is in no file. `span` counts the selected ops.
  Site(Operation *op, const Unit *unit = nullptr, size_t span = 1)
      : op(op), unit(unit), span(span) {}
  operator Operation *() const { return op; }

  /// `op`, and the selected ops that follow it in its block.
  SmallVector<Operation *> selection() const;

  /// The definitions of the file's aliases that `text` uses.
  std::string aliasesUsedBy(StringRef text) const;
  /// `wish`, with a suffix if the file or the IR has such a symbol.
  std::string freshSymbol(StringRef wish) const;
  /// Whether code that is not in the IR, or is opaque, may use `symbol`.
  bool hasUnseenUse(StringRef symbol) const;

  Operation *op;
  const Unit *unit;
  size_t span;
  /// In the document, for an action that respells. It may be outside `op`: in
  /// an op within it, or in the definition of an alias.
  std::optional<size_t> cursor;
};

} // namespace mlir::assist

#endif
