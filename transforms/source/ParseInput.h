// Turns a unit's text into what MLIR's parser is given, and parses that.

#ifndef MLIR_ASSIST_TRANSFORMS_SOURCE_PARSEINPUT_H
#define MLIR_ASSIST_TRANSFORMS_SOURCE_PARSEINPUT_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "transforms/source/ContextPool.h"
#include "transforms/source/Outline.h"
#include "llvm/Support/SourceMgr.h"

namespace mlir {
class AsmParserState;
} // namespace mlir

namespace mlir::assist {

/// What a function needs around it to parse: the aliases that it uses, and the
/// headers and footers of its modules. Empty for a whole chunk.
struct Surroundings {
  std::string before, after;
  unsigned moduleDepth = 0;
  bool isFunction = false;

  /// `place` is in `document`, and `code` is its text, edited or not.
  static Surroundings of(StringRef document, Outline::Place place,
                         StringRef code);
  bool operator==(const Surroundings &) const = default;
};

/// An error from MLIR, and its offset in the code where that is known.
struct CodeError {
  std::string message;
  std::optional<size_t> offset;
};

class ParseInput {
public:
  ParseInput(StringRef code, Surroundings surroundings);
  ~ParseInput();

  /// Parses without verifying, since callees and globals are absent.
  std::optional<CodeError> parse(ContextPool &pool,
                                 ContextPool::Purpose purpose,
                                 AsmParserState *state = nullptr);

  /// Parses in the context of `other`, so that ops can move there. Fails too if
  /// the code would mean something else in a used context.
  bool parseBeside(const ParseInput &other, AsmParserState &state);
  /// Verifies the root alone.
  std::optional<CodeError> verify() const;

  /// The function, or for a chunk a module that holds its ops.
  Operation *root() const { return rootOp; }
  Operation *top() const { return topModule.get(); }

  const Surroundings &around() const { return surroundings; }

  /// The offset in the code of a position that the parser gave.
  size_t offsetOf(SMLoc position) const;

private:
  StringRef text() const { return buffer.getMemoryBuffer(1)->getBuffer(); }
  std::optional<CodeError> parseInContext(AsmParserState *state);
  std::optional<CodeError> firstError(function_ref<LogicalResult()> work) const;

  /// Text that the parser sees in place of a range of the code.
  struct StandIn {
    TextRange replaced;
    TextRange inBuffer;
  };

  Surroundings surroundings;
  size_t codeSize;
  std::vector<StandIn> standIns;
  llvm::SourceMgr buffer;
  std::shared_ptr<MLIRContext> context;
  OwningOpRef<ModuleOp> topModule;
  Operation *rootOp = nullptr;
};

/// Erases what it can within `op`, last op first. MLIR's own destructors read a
/// large function from end to end once for each level of nesting.
void eraseQuickly(Operation *op);

/// Runs `work`, and returns the first error that MLIR reports if it fails.
std::optional<std::string> captureError(MLIRContext *context,
                                        function_ref<LogicalResult()> work);

} // namespace mlir::assist

#endif
