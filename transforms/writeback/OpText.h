// Works out the text of one op, apart from what is in its regions.

#ifndef MLIR_ASSIST_TRANSFORMS_WRITEBACK_OPTEXT_H
#define MLIR_ASSIST_TRANSFORMS_WRITEBACK_OPTEXT_H

#include "transforms/writeback/Namer.h"
#include "transforms/writeback/OpPrinter.h"
#include "transforms/writeback/Spelling.h"

namespace mlir::assist {

/// How the text of a modified op is made.
enum class Reprint { ChangedParts, WholeOp };

class OpText {
public:
  OpText(const Correspondence &matches, Reprint reprint)
      : matches(matches), source(matches.unit().text()), names(matches),
        reprint(reprint), parts(matches.ops().front()->getContext()) {}

  struct Head : PrintedOp {
    /// Whether it is the origin's text, byte for byte.
    bool verbatim = false;
    /// Comments of the origin's text that had to be left out.
    SmallVector<StringRef, 0> displaced;
  };

  /// With its results, and holes for its regions. Continuation lines are
  /// indented as in the origin, or for a new op, relative to the first.
  Head headOf(Operation *op);

  /// `^bb0(...):`, in the same way.
  Head headerOf(Block *block);

private:
  /// By the old name's base and index.
  using Renames =
      llvm::SmallDenseMap<std::pair<StringRef, unsigned>, ValueName>;

  std::string resultsOf(Operation *op);
  std::string writtenHead(const SourceOp &origin, Operation *op,
                          Head &head) const;
  std::optional<Renames> renamesOf(Operation *op, const SourceOp &origin);
  static std::string renamed(StringRef text, const Renames &renames);
  std::string reprinted(Operation *op, StringRef written, Head &head);
  PrintedOp printNew(Operation *op, bool generic, StringRef indent);
  const Spelling &spelling();

  const Correspondence &matches;
  StringRef source;
  Namer names;
  Reprint reprint;
  PartPrinter parts;
  std::optional<Spelling> lazySpelling;
  DenseMap<const SourceOp *, std::string> printedOrigins;
};

} // namespace mlir::assist

#endif
