// Finds chunks, aliases and functions in text without parsing it, so that one
// function can be worked on while the rest is large or half typed.

#ifndef MLIR_ASSIST_TRANSFORMS_SYNTAX_OUTLINE_H
#define MLIR_ASSIST_TRANSFORMS_SYNTAX_OUTLINE_H

#include "mlir/Support/LLVM.h"
#include "transforms/support/Text.h"
#include "llvm/ADT/StringMap.h"
#include <optional>
#include <vector>

namespace mlir::assist {

class Outline {
public:
  struct Alias {
    /// `#name = value`.
    TextRange range;
    size_t valueBegin;
  };

  /// A module around functions.
  struct Module {
    /// Up to and including the body's `{`.
    TextRange header;
    /// From the body's `}` on. Empty if the module is never closed.
    TextRange footer;
    std::optional<size_t> parent;
  };

  struct Function {
    TextRange range;
    std::optional<size_t> module;
    /// Whether its brackets all close.
    bool balanced;
  };

  /// The text between two `// -----` lines.
  struct Chunk {
    TextRange range;
    std::vector<Alias> aliases;
    llvm::StringMap<size_t> aliasByName;
    std::vector<Module> modules;
    std::vector<Function> functions;
    /// Whether there are SSA values outside functions.
    bool hasLooseCode = false;
  };

  /// What is parsed as one piece: a function, or else a whole chunk.
  struct Place {
    const Outline *outline;
    const Chunk *chunk;
    const Function *function;

    TextRange range() const {
      return function ? function->range : chunk->range;
    }
  };

  explicit Outline(StringRef text);

  /// Catches up with an edit that put `size` bytes in place of `replaced`.
  /// `text` is the edited text.
  void update(StringRef text, TextRange replaced, size_t size);

  /// A function's first and last lines count as wholly its own.
  Place placeAt(StringRef text, size_t offset) const;

  /// Counts from 1.
  size_t lineAt(StringRef text, size_t offset) const;

  ArrayRef<Chunk> chunks() const { return allChunks; }

private:
  std::vector<Chunk> allChunks;
  /// Made when a message first needs a line number.
  mutable std::vector<size_t> lines;
};

} // namespace mlir::assist

#endif
