// One function, a group of them, or one chunk, parsed and tied to its text. A
// group's text runs from its first function to its last, but the code between
// them is not read.

#ifndef MLIR_ASSIST_TRANSFORMS_READING_UNIT_H
#define MLIR_ASSIST_TRANSFORMS_READING_UNIT_H

#include "transforms/reading/Changes.h"
#include "transforms/reading/EraseQuickly.h"
#include "transforms/reading/Mentions.h"
#include "transforms/reading/ParseInput.h"
#include "transforms/reading/SourceMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"

namespace mlir::assist {

/// Rewrites never change its IR: they work on a `Draft`. It refers to the
/// document and its tree, so after an edit of them only `follow` may be
/// called.
class Unit {
public:
  /// Refuses, with MLIR's message, if the code is not valid.
  static llvm::Expected<std::unique_ptr<Unit>>
  parse(ContextPool &pool, StringRef document, SyntaxTree::Place place);

  /// The group of `places`, which are in one chunk and in order. If they cannot
  /// stand alone in one module, it is the unit of that chunk.
  static llvm::Expected<std::unique_ptr<Unit>>
  parseGroup(ContextPool &pool, StringRef document,
             ArrayRef<SyntaxTree::Place> places);

  /// Makes `unit` that of the function at `place` in the edited `document`,
  /// without parsing all of it. If that fails, `unit` is as it was or null.
  static bool follow(std::unique_ptr<Unit> &unit, StringRef document,
                     SyntaxTree::Place place);

  /// The unit that holds `op`, or whose draft does. Null if there is none.
  static const Unit *around(Operation *op);

  StringRef document() const { return documentText; }
  /// For a group, that of its first function.
  SyntaxTree::Place place() const { return where; }
  bool isGroup() const { return input.around().isGroup; }
  /// Where `text` stands in the document. Ranges in `ops` are within `text`.
  size_t offset() const { return begin; }
  StringRef text() const { return code; }
  TextRange range() const { return {begin, begin + code.size()}; }

  /// In pre-order, the root first.
  const std::deque<SourceOp> &ops() const { return sourceOps; }
  const SourceOp &root() const { return sourceOps.front(); }

  /// False for the module that stands around the ops of a chunk or group.
  bool isWritten(const SourceOp &op) const {
    return op.parent || input.around().isFunction;
  }

  /// The innermost op whose text, indentation or trailing comment holds the
  /// document's `offset`.
  const SourceOp &opAt(size_t offset) const;

  /// The ops that have a result or a block argument called `%name`.
  ArrayRef<const SourceOp *> definersOf(StringRef name) const;

  /// The values that are defined before the unit, in the regions around it. The
  /// IR leaves them out, but no value in the unit can have one's name.
  llvm::StringSet<> namesAround() const;

  /// Where the chunk names `symbol`, in this unit or outside.
  ArrayRef<Mention> mentionsOf(StringRef symbol) const;
  /// Null if the IR does not show the mention, or its op is of unknown meaning.
  const SourceOp *opThatHas(Mention mention) const;

  /// The document's line break, and the unit's step of indentation.
  StringRef lineBreak() const;
  StringRef indentUnit() const;

  /// Whether the text may have a `to_tensor` or a `to_buffer`.
  bool tiesTensorsToBuffers() const;
  /// Whether it has a linalg.map whose body uses the element of its init.
  bool hasMapThatReadsItsInit() const;

  const OpaqueFacts &opaqueFacts() const { return input.opaqueFacts(); }
  ContextPool &contexts() const { return pool; }

  /// Whether it has had so many drafts that its context should be let go.
  bool isWornOut() const { return drafts > kRewritesPerContext; }

private:
  friend class Draft;
  friend class Splice;
  struct Copy {
    IRMapping mapping;
    OwningOpRef<Operation *> top;
    /// As they were last found, and whether they still hold.
    std::optional<Changes> changes;
    bool isSettled = false;
    ~Copy() { eraseQuickly(*top); }
  };

  /// `readable` is the text at `begin`, without what is not to be read.
  Unit(ContextPool &pool, StringRef document, SyntaxTree::Place place,
       size_t begin, StringRef readable, bool isGroup);
  static llvm::Expected<std::unique_ptr<Unit>> read(std::unique_ptr<Unit> unit);

  ContextPool &pool;
  StringRef documentText;
  SyntaxTree::Place where;
  size_t begin;
  std::string code;
  ParseInput input;
  std::deque<SourceOp> sourceOps;
  mutable DenseMap<StringRef, SmallVector<const SourceOp *, 1>> definers;
  mutable std::optional<Mentions> mentions;
  mutable std::optional<bool> hasTies, hasReadingMap;
  mutable unsigned drafts = 0;
  /// What the last draft left. Mending it is cheaper than a new copy.
  mutable std::unique_ptr<Copy> spare;
};

/// A copy of a unit's IR, to be rewritten.
class Draft {
public:
  explicit Draft(const Unit &unit);
  Draft(Draft &&) = default;
  ~Draft();

  const Unit &unit() const { return original; }
  Operation *root() const { return copyOf(original.root()); }

  /// After a rewrite, the result may have been erased: only compare it.
  Operation *copyOf(const SourceOp &op) const {
    return copy->mapping.lookup(op.op);
  }
  Value copyOf(Value value) const { return copy->mapping.lookup(value); }
  /// Whether the root is still in its block, and alone there.
  bool isRootAlone() const;
  /// Compares all of the copy with the unit.
  const Changes &findChanges() const {
    return copy->changes.emplace(original.input.top(), copy->mapping);
  }
  /// Says whether the copy is still as `findChanges` last found it, which
  /// spares the next draft that search.
  void setSettled(bool isSettled) const { copy->isSettled = isSettled; }

private:
  const Unit &original;
  std::unique_ptr<Unit::Copy> copy;
};

} // namespace mlir::assist

#endif
