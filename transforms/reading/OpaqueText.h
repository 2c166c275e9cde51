// Works out the stand-ins (see OpaqueOps.h) for what a text has of unknown
// dialects. The text is parsed twice: first with probes, which find the types
// of the values that opaque ops define, and then with those types.

#ifndef MLIR_ASSIST_TRANSFORMS_READING_OPAQUETEXT_H
#define MLIR_ASSIST_TRANSFORMS_READING_OPAQUETEXT_H

#include "transforms/reading/OpaqueScopes.h"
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
  /// The unknown attributes that are memory spaces, and not layouts.
  llvm::StringSet<> memorySpaces;
};

/// With its first mention.
struct UnknownDialect {
  std::string name;
  TextRange range;
};

class OpaqueText {
public:
  /// A quick test. Without such a name, text needs no stand-ins.
  static bool mayNeedStandIns(StringRef text, KnowsDialect knows);

  /// With `settled`, it takes these facts and adds none.
  OpaqueText(StringRef text, KnowsDialect knows, const OpaqueFacts *settled);

  /// Tells each opaque op's uses from its definitions. Must come first, and
  /// again after `reject`.
  std::optional<Doubt> analyze();

  /// Empty if no opaque op defines a value.
  std::vector<TextEdit> editsWithProbes() const { return allEdits(true); }
  void takeTypes(Operation *probed);
  std::vector<TextEdit> edits() const { return allEdits(false); }

  /// Makes the op at `offset` opaque, if what MLIR says of it may be due to an
  /// unknown dialect. `op` is null for an error of the parser.
  bool reject(size_t offset, Operation *op, StringRef message);

  const OpaqueFacts &facts() const { return known; }
  std::vector<UnknownDialect> unknownDialects() const;

  /// What MLIR said of each rejected op that may simply be wrong.
  std::vector<Doubt> suspects;

private:
  struct SpaceOrLayout {
    TextRange range;
    StringRef attribute;
  };

  bool mentionsUnknown(const Statement &statement) const;
  std::string rejectionKey(const Statement &op) const;
  bool isOpaque(const Statement &op) const;
  bool refersToRejected(const Statement &op) const;
  void rejectCallsAndReturns();
  void findMemorySpaces();
  const Statement &statementAt(size_t offset) const;
  void addStandIn(const Statement &op, const OpaqueReading &reading,
                  bool probing, std::vector<TextEdit> &edits) const;
  void addProbes(const Statement &op, const OpaqueReading &reading,
                 std::vector<TextEdit> &edits) const;
  std::vector<TextEdit> allEdits(bool probing) const;

  StringRef text;
  KnowsDialect knows;
  bool isSettled;
  OpaqueFacts known;
  std::deque<Statement> statements;
  /// Those that mention something unknown.
  llvm::StringMap<const Statement *> unknownAliases;
  std::vector<SpaceOrLayout> spaceCandidates;
  OpaqueReadings readings;
  /// By the offset of the name that defines them.
  DenseMap<size_t, std::string> types;
};

} // namespace mlir::assist

#endif
