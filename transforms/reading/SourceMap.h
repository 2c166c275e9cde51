// Where each op, block and value stands in a unit's text.

#ifndef MLIR_ASSIST_TRANSFORMS_READING_SOURCEMAP_H
#define MLIR_ASSIST_TRANSFORMS_READING_SOURCEMAP_H

#include "mlir/IR/Operation.h"
#include "transforms/support/Text.h"
#include <deque>

namespace mlir {
class AsmParserState;
} // namespace mlir

namespace mlir::assist {

/// `%base`, or `%base#index` in a group of results. Empty if it has no name.
struct ValueName {
  StringRef base;
  unsigned index = 0;
  unsigned groupSize = 1;

  explicit operator bool() const { return !base.empty(); }
  bool operator==(const ValueName &) const = default;
  /// Whether it is `%12` rather than a word.
  bool isNumbered() const;
  /// As a use spells it.
  std::string str() const;
};

struct SourceOp;
class Unit;

struct SourceArgument {
  BlockArgument argument;
  const SourceOp *owner;
  ValueName name;
};

/// The blanks and comments around a piece of code.
struct Trivia {
  /// From the end of the line before, so it usually opens with a line break.
  TextRange lead;
  /// A comment after the code, on its last line, with the blanks before it.
  TextRange trail;
};

struct SourceBlock : Trivia {
  Block *block;
  /// `^bb0(%x: f32):`. Empty for an entry block without a label.
  TextRange header;
  StringRef label;
  std::vector<SourceArgument> arguments;
  /// Without the ops that a parser added, such as an implied terminator.
  std::vector<const SourceOp *> ops;
};

struct SourceRegion {
  /// False for one that the parser built, as for a named linalg op.
  bool written = false;
  /// With the braces, which the top of a chunk lacks.
  TextRange range;
  TextRange inner;
  /// A comment after the `{`.
  TextRange opening;
  /// What stands after the last op.
  TextRange closing;
  std::vector<SourceBlock> blocks;
};

struct SourceOp : Trivia {
  Operation *op;
  const SourceOp *parent;
  /// Set on the root.
  const Unit *unit;
  /// The position among the unit's ops, in pre-order.
  unsigned number;
  /// From the first result name to the end of a trailing `loc(...)`.
  TextRange range;
  size_t nameBegin;
  /// Alias definitions between this op and the one before, atop a chunk, and
  /// the comments that head it. In a group, the code that was not read.
  TextRange foreign;
  /// That of the line where the op starts.
  StringRef indent;
  SmallVector<ValueName, 1> results;
  std::vector<SourceRegion> regions;

  /// Visits its results and block arguments that have names.
  void forEachDefinition(function_ref<void(Value, ValueName)> visit) const;
};

/// Describes `root` and the ops in it, and points their locations at these
/// descriptions (see Origin.h). `offsetOf` turns the parser's positions into
/// offsets in `text`. A root that is not written spans all the text.
std::deque<SourceOp> mapSource(Operation *root, StringRef text,
                               const AsmParserState &state,
                               function_ref<size_t(SMLoc)> offsetOf,
                               bool isRootWritten = true);

} // namespace mlir::assist

#endif
