// Names every value of rewritten IR. In order of priority, a value:
//   1. keeps its own name, if it survives and no other name was suggested;
//   2. takes the name of a value that it replaces, if that name is free;
//   3. takes a suggested name;
//   4. takes its origin's name;
//   5. is named after its op.
// A name that would clash gets a suffix, and one that stands for another value
// is passed over.

#ifndef MLIR_ASSIST_TRANSFORMS_WRITEBACK_NAMER_H
#define MLIR_ASSIST_TRANSFORMS_WRITEBACK_NAMER_H

#include "transforms/writeback/Correspondence.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/StringSaver.h"

namespace mlir::assist {

class Namer {
public:
  explicit Namer(const Correspondence &matches);

  ValueName nameOf(Value value);
  /// For an argument that its op's syntax calls by the name of `operand`.
  void shadow(Value argument, Value operand) {
    ValueName name = nameOf(operand);
    names[argument] = name;
  }
  StringRef labelOf(Block *block);

  /// Whether the op's text defines its results. MLIR lets it leave them out.
  bool definesResults(Operation *op) const;

private:
  /// How near two values of one name may be.
  enum class Spacing {
    /// As near as MLIR allows: a name may be reused after a nested scope ends.
    Legal,
    /// Never in regions that are nested in one another.
    Apart,
  };

  /// What one name is bound to in one region. Positions follow the text.
  struct Binding {
    std::optional<unsigned> definedAt;
    /// The last op of the region within which the name is defined.
    std::optional<unsigned> nestedAt;
  };

  using Wish = function_ref<ValueName(Value)>;

  void bindIntact(StringRef base);
  void noteNested(StringRef base, Operation *op);
  bool isIntact(Value original) const;
  bool isKept(Value original) const;
  void keepOwnNames(bool inPlace);
  void passOnFreeNames();
  void nameAll(Wish wish, Spacing spacing);
  void grant(ValueRange values, Wish wish, Spacing spacing);
  ValueName originalName(Value value) const;
  Value originalOf(Value value) const;
  bool keepsOwnName(Value value) const;
  bool misleads(StringRef base, Value value) const;

  unsigned positionOf(Value value) const;
  bool clashes(StringRef base, Value value, Spacing spacing);
  unsigned suffixesTakenAround(StringRef stem, Region *region);
  StringRef freshVariant(StringRef base, Value value);
  bool updates(StringRef base, Value value) const;
  void bind(ValueRange group, StringRef base);
  void claim(ValueRange group, StringRef base, Spacing spacing);

  const Correspondence &matches;
  llvm::StringSet<> namesAround;
  /// The ops that are not intact. The others keep their names.
  SmallVector<Operation *> changed;
  /// The removed ops with regions whose results each value replaces.
  DenseMap<Value, SmallVector<Operation *, 1>> succeededOps;
  llvm::BumpPtrAllocator arena;
  llvm::StringSaver strings{arena};
  DenseMap<Value, ValueName> names;
  DenseMap<std::pair<StringRef, Region *>, Binding> bindings;
  DenseMap<std::pair<StringRef, Region *>, unsigned> lastSuffix, takenSuffixes;
  /// The names for which `bindings` has the intact ops too.
  llvm::StringSet<> boundIntact;
  DenseSet<Value> keptOriginals;
  DenseMap<Block *, StringRef> newLabels;
  uint64_t nextNumber = 0;
};

} // namespace mlir::assist

#endif
