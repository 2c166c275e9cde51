// Prints one op with given names, leaving holes for its regions. MLIR's own
// printer numbers the whole function for each op, and picks its own names.

#ifndef MLIR_ASSIST_TRANSFORMS_WRITEBACK_OPPRINTER_H
#define MLIR_ASSIST_TRANSFORMS_WRITEBACK_OPPRINTER_H

#include "mlir/IR/AsmState.h"
#include "mlir/IR/Operation.h"
#include <map>

namespace mlir::assist {

/// How the op's syntax wants a region printed.
struct Hole {
  Region *region;
  bool entryArguments = true;
  bool terminators = true;
  bool emptyBlock = false;
};

/// The text that stands for the hole with this number.
std::string holeText(unsigned number);

/// Printed in place of `distinct[`. The printer's numbers start from 0, so in
/// the file they would name other attributes.
constexpr llvm::StringLiteral kPrintedDistinct = "mlir_assist_distinct[";

struct PrintedOp {
  /// Without the results. Lines are broken with `PrintStyle::newline`.
  std::string text;
  /// An op's own regions go by their numbers.
  std::map<unsigned, Hole> holes;
  /// The arguments that go by the names of operands in its regions.
  SmallVector<std::pair<Value, Value>, 0> shadows;
};

/// How types, attributes and affine expressions print. MLIR surveys all its
/// dialects whenever it starts to print, and most of them recur.
class PartPrinter {
public:
  explicit PartPrinter(MLIRContext *context) : state(context) {}

  /// The text lasts until the next call.
  template <typename Part> StringRef textOf(Part part) {
    auto [entry, isNew] = texts.try_emplace(part.getAsOpaquePointer());
    if (isNew) {
      llvm::raw_string_ostream os(entry->second);
      if constexpr (std::is_same_v<Part, AffineExpr>)
        part.print(os);
      else
        part.print(os, state);
    }
    return entry->second;
  }

  AsmState state;

private:
  DenseMap<const void *, std::string> texts;
};

struct PrintStyle {
  PartPrinter &parts;
  function_ref<std::string(Value)> valueName;
  function_ref<StringRef(Block *)> blockLabel;
  bool generic = false;
  std::string newline = "\n";
};

PrintedOp printOp(Operation *op, const PrintStyle &style);

/// `^bb0(%x: f32):`
std::string printBlockHeader(Block *block, const PrintStyle &style);

} // namespace mlir::assist

#endif
