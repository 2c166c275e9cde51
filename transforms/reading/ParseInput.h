// Turns a unit's text into what MLIR's parser is given, and parses that.

#ifndef MLIR_ASSIST_TRANSFORMS_READING_PARSEINPUT_H
#define MLIR_ASSIST_TRANSFORMS_READING_PARSEINPUT_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "transforms/reading/ContextPool.h"
#include "transforms/reading/OpaqueText.h"
#include "transforms/reading/Surroundings.h"
#include "transforms/support/OffsetMap.h"
#include "llvm/Support/SourceMgr.h"

namespace mlir {
class AsmParserState;
} // namespace mlir

namespace mlir::assist {

/// An error from MLIR, and its offset in the code where that is known.
struct CodeError {
  std::string message;
  std::optional<size_t> offset;
  /// The code may be right, but an op of an unknown dialect cannot be read.
  bool isDoubt = false;
  std::vector<Doubt> notes = {};
};

/// How to read code that is to be diagnosed or described, and never edited.
struct Inspection {
  /// The name of the op to verify. Without it, that is all of them.
  std::optional<size_t> root;
  /// Code that is there for the sake of the rest. What MLIR rejects in it
  /// becomes opaque.
  std::vector<TextRange> borrowed;
  /// Whether to read as much as possible, by guesses and without verifying.
  bool guesses = false;
};

class ParseInput {
public:
  /// `settled` is for an edited form of code that was parsed before.
  ParseInput(StringRef code, Surroundings surroundings,
             const OpaqueFacts *settled = nullptr);
  ~ParseInput();

  /// Parses without verifying, since callees and globals are absent.
  std::optional<CodeError> parse(ContextPool &pool,
                                 ContextPool::Purpose purpose,
                                 AsmParserState *state = nullptr);

  /// Parses and verifies, the uses of symbols too. An error has the offset of
  /// its op, whatever location that has.
  std::optional<CodeError> inspect(ContextPool &pool, Inspection how,
                                   AsmParserState &state);

  /// Parses in the context of `other`, so that ops can move there. Fails too if
  /// the code would mean something else in a used context.
  bool parseBeside(const ParseInput &other, AsmParserState &state);
  /// Verifies the root alone.
  std::optional<CodeError> verify() const;

  /// The function, or a module that holds the ops of a chunk or group.
  Operation *root() const { return rootOp; }
  Operation *top() const { return topModule.get(); }

  const Surroundings &around() const { return surroundings; }

  /// The offset in the code of a position that the parser gave.
  size_t offsetOf(SMLoc position) const;

  const OpaqueFacts &opaqueFacts() const { return facts; }
  /// Whether MLIR was given stand-ins for something of an unknown dialect.
  bool hasOpaqueParts() const { return !standIns.empty(); }
  ArrayRef<UnknownDialect> unknownDialects() const { return dialects; }
  /// As `OpaqueText::complaints`.
  ArrayRef<Complaint> complaints() const { return allComplaints; }

private:
  StringRef parsedText() const {
    return hasOpaqueParts() ? withStandIns : plain;
  }
  std::optional<CodeError> parseOpaque(ContextPool &pool,
                                       ContextPool::Purpose purpose,
                                       AsmParserState &state);
  std::optional<CodeError> parseInContext(AsmParserState *state);
  void placeOpsInText(AsmParserState &state);
  bool mayTolerateErrors() const;
  bool tolerates(const CodeError &error) const;
  LogicalResult verifyRoot() const;
  LogicalResult verifyInContext() const;
  std::optional<size_t> offsetOf(Location location) const;
  Operation *firstInvalidOp(std::string &message) const;
  std::optional<size_t> fromPlain(size_t offset) const;
  std::optional<CodeError> firstError(function_ref<LogicalResult()> work) const;

  Surroundings surroundings;
  /// The code in its surroundings, with stand-ins for literals, and then that
  /// with stand-ins for unknown dialects. The maps lead to each in turn, the
  /// first without the surroundings.
  std::string plain, withStandIns;
  OffsetMap literals, opaque;
  std::vector<TextEdit> standIns;
  bool isSettled;
  OpaqueFacts facts;
  std::vector<UnknownDialect> dialects;
  std::vector<Complaint> allComplaints;
  std::optional<Inspection> inspection;
  llvm::SourceMgr buffer;
  std::shared_ptr<MLIRContext> context;
  OwningOpRef<ModuleOp> topModule;
  Operation *rootOp = nullptr;
};

/// Runs `work`, and returns the first error that MLIR reports if it fails.
std::optional<std::string> captureError(MLIRContext *context,
                                        function_ref<LogicalResult()> work);

} // namespace mlir::assist

#endif
