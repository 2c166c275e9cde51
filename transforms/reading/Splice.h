// Brings a parsed function up to date by parsing only the ops around an edit.

#ifndef MLIR_ASSIST_TRANSFORMS_READING_SPLICE_H
#define MLIR_ASSIST_TRANSFORMS_READING_SPLICE_H

#include "transforms/reading/Unit.h"

namespace mlir::assist {

class Splice {
public:
  /// Parses the ops of `unit` that differ in `edited`, its new text. Null if
  /// they do not parse, or if they might not mean the same on their own.
  static std::unique_ptr<Splice> plan(const Unit &unit, StringRef edited,
                                      const Surroundings &surroundings);

  /// The ops that go.
  ArrayRef<const SourceOp *> replaced() const { return run; }

  /// Changes the unit's IR, and makes its `ops` describe `edited`, which must
  /// stay where it is. The IR may then be invalid.
  void apply(std::deque<SourceOp> &ops);

private:
  Splice(const Unit &unit, StringRef edited)
      : unit(unit), before(unit.text()), edited(edited) {}

  bool findRun(const SourceOp &parent, TextRange changed);
  bool isInRun(const SourceOp &op) const;
  bool isVisible(const SourceOp &definer, Value value) const;
  bool parse(const Surroundings &surroundings);
  bool clashesWithLaterCode(StringRef name) const;
  bool pairResults();
  void replaceOps();

  const Unit &unit;
  StringRef before, edited;
  /// Neighbours in one block. `range` has their text as whole lines, and
  /// `numbers` counts the ops in them too.
  const SourceBlock *block = nullptr;
  ArrayRef<const SourceOp *> run;
  TextRange range, numbers;

  /// A wrapper that holds a stub for each outer op or argument that is used,
  /// and then the new text of the run, from `runBegin` on.
  std::string code;
  size_t runBegin = 0;
  std::optional<ParseInput> input;
  std::deque<SourceOp> parsed;
  SmallVector<SmallVector<Value, 1>> stubbed;
  ArrayRef<const SourceOp *> newRun;
  SmallVector<std::pair<Value, Value>> replacements;
};

} // namespace mlir::assist

#endif
