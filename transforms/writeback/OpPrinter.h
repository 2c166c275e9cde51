// Prints one op with given names, leaving holes for its regions. MLIR's own
// printer numbers the whole function for each op, and picks its own names.

#ifndef MLIR_ASSIST_TRANSFORMS_WRITEBACK_OPPRINTER_H
#define MLIR_ASSIST_TRANSFORMS_WRITEBACK_OPPRINTER_H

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
};

struct PrintStyle {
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
