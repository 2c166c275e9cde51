// Makes a document with unknown dialects readable for the stock server.

#ifndef MLIR_ASSIST_TRANSFORMS_READING_UNKNOWNDIALECTS_H
#define MLIR_ASSIST_TRANSFORMS_READING_UNKNOWNDIALECTS_H

#include "transforms/support/Text.h"
#include <vector>

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlir::assist {

class ContextPool;

struct StandIns {
  struct Note {
    TextRange range;
    std::string message;
  };
  /// The edited text has the same errors as far as known ops go, and keeps the
  /// SSA names. A chunk that cannot be read is taken out.
  std::vector<TextEdit> edits;
  /// One for each unknown dialect, each chunk that is taken out, and each error
  /// that may be due to such a dialect.
  std::vector<Note> notes;
};

StandIns findStandIns(ContextPool &pool, llvm::StringRef text);

/// Adds what a parser of the edited text needs.
void registerStandIns(DialectRegistry &registry);

/// The dialect of the stand-ins. Its name is in all of theirs.
llvm::StringRef standInDialect();

} // namespace mlir::assist

#endif
