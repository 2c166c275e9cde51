// Works out the stand-ins (see OpaqueOps.h) for what a text has of unknown
// dialects. The text is parsed twice: first with probes, which find the types
// of the values that opaque ops define, and then with those types.

#ifndef MLIR_ASSIST_TRANSFORMS_READING_OPAQUETEXT_H
#define MLIR_ASSIST_TRANSFORMS_READING_OPAQUETEXT_H

#include "transforms/reading/OpaqueReading.h"
#include "llvm/ADT/StringSet.h"

namespace mlir {
class Operation;
} // namespace mlir

namespace mlir::assist {

/// What was found out from a unit, and holds for its edited text too.
struct OpaqueFacts {
  bool hasUnknownNames = false;
  /// The hashes of known ops that MLIR rejects because of something unknown.
  llvm::StringSet<> rejectedOps;
  llvm::StringSet<> rejectedAliases;
  /// The unknown attributes that are memory spaces, and not layouts.
  llvm::StringSet<> memorySpaces;
};

/// What MLIR said of an op or alias that is opaque, but may simply be wrong.
struct Complaint {
  std::string message;
  size_t offset;
  /// If not, the op has an unknown type or attribute.
  bool isTolerated;
};

/// With its first mention. An op of the transform dialect that is not loaded
/// counts as one.
struct UnknownDialect {
  std::string name;
  TextRange range;
};

class OpaqueText {
public:
  /// A quick test. Without such a name, text needs no stand-ins.
  static bool mayNeedStandIns(StringRef text, const KnowsDialect &knows);

  /// With `settled`, it takes these facts and adds none.
  OpaqueText(StringRef text, const KnowsDialect &knows,
             std::function<bool(StringRef)> hasOp, const OpaqueFacts *settled);

  /// Tells each opaque op's uses from its definitions. Must come first, and
  /// again after `reject`.
  std::optional<Doubt> analyze(Evidence evidence = Evidence::Whole);

  /// Empty if no opaque op defines a value.
  std::vector<TextEdit> editsWithProbes() const { return allEdits(true); }
  void takeTypes(Operation *probed);
  std::vector<TextEdit> edits() const { return allEdits(false); }

  /// Makes the op at `offset` opaque, if what MLIR says of it may be due to an
  /// unknown dialect or `isTolerated`. `op` is null for an error of the parser.
  /// Returns whether another parse is worth a try.
  bool reject(size_t offset, Operation *op, StringRef message,
              bool isTolerated);

  const OpaqueFacts &facts() const { return known; }
  std::vector<UnknownDialect> unknownDialects() const;

  std::vector<Complaint> complaints;

private:
  struct SpaceOrLayout {
    TextRange range;
    StringRef attribute;
  };

  bool mentionsUnknown(const SyntaxNode &node) const;
  std::string rejectionKey(const SyntaxNode &op) const;
  bool isOpaque(const SyntaxNode &op) const;
  bool refersToRejected(const SyntaxNode &op) const;
  bool isUnknownTransformOp(const SyntaxNode &op) const;
  void findUnknownAliases();
  void rejectCallsAndReturns();
  bool rejectAlias(const SyntaxNode &alias, StringRef message);
  void rejectAllLike(const SyntaxNode &op, StringRef message, bool wasParsed);
  void findMemorySpaces();
  void addStandIn(const SyntaxNode &op, const OpaqueReading &reading,
                  bool probing, std::vector<TextEdit> &edits) const;
  void addProbes(const SyntaxNode &op, const OpaqueReading &reading,
                 std::vector<TextEdit> &edits) const;
  std::vector<TextEdit> allEdits(bool probing) const;

  StringRef text;
  KnowsDialect knows;
  std::function<bool(StringRef)> hasOp;
  bool isSettled, skipsStrays = false;
  OpaqueFacts known;
  SyntaxTree tree;
  /// Its ops, labels and aliases, in source order.
  std::vector<const SyntaxNode *> nodes;
  /// Those that mention something unknown.
  llvm::StringMap<const SyntaxNode *> unknownAliases;
  std::vector<SpaceOrLayout> spaceCandidates;
  OpaqueReadings readings;
  /// By the offset of the name that defines them.
  DenseMap<size_t, std::string> types;
};

} // namespace mlir::assist

#endif
