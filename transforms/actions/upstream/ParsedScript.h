// A transform script as IR that knows its text.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_UPSTREAM_PARSEDSCRIPT_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_UPSTREAM_PARSEDSCRIPT_H

#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/IR/BuiltinOps.h"
#include "transforms/reading/EmbeddedScript.h"
#include "llvm/Support/SourceMgr.h"

namespace mlir::assist {

/// Offsets are in the text that the script is cut from.
class ParsedScript {
public:
  /// Where a cursor stops the script, and the handles that it asks about.
  struct Stop {
    Block *block;
    Block::iterator before;
    /// The op at the cursor.
    Operation *op;
    SmallVector<Value> handles;
  };

  ParsedScript(const EmbeddedScript &script, MLIRContext *context);

  /// Parses and verifies. Errors go to the context's handlers.
  LogicalResult parse();
  ModuleOp module() const { return *top; }
  /// Null if there is none.
  Operation *entry() const;

  /// From there to the end of the line. None if it is not in the script.
  std::optional<TextRange> rangeOf(Location location) const;
  /// As a use spells it.
  std::string nameOf(Value handle) const;
  /// None if the cursor asks for all of the script.
  std::optional<Stop> stopAt(size_t cursor) const;

private:
  size_t offsetOf(SMLoc position) const;
  TextRange linesOf(Operation *op) const;
  Operation *opAt(size_t cursor) const;
  bool isOn(size_t cursor, SMRange name) const;
  bool isOnUseOf(size_t cursor, Value handle) const;
  const AsmParserState::SMDefinition *definitionOf(Value handle) const;

  const EmbeddedScript &script;
  std::string source;
  llvm::SourceMgr buffer;
  AsmParserState state;
  OwningOpRef<ModuleOp> top;
};

/// Whether the interpreter runs it as one step of a block.
bool isScriptStep(Operation *op);

} // namespace mlir::assist

#endif
