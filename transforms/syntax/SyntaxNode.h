// The nodes of a syntax tree. They hold ranges, and lex their tokens on demand,
// so a tree is small and an edit only has to move it.

#ifndef MLIR_ASSIST_TRANSFORMS_SYNTAX_SYNTAXNODE_H
#define MLIR_ASSIST_TRANSFORMS_SYNTAX_SYNTAXNODE_H

#include "transforms/syntax/Lexer.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/iterator.h"
#include <functional>
#include <memory>
#include <optional>

namespace mlir::assist {

class SyntaxNode;
using KnowsDialect = std::function<bool(StringRef)>;

/// What the nodes of one tree share.
struct SyntaxSource {
  StringRef text;
  /// If null, every dialect counts as known.
  KnowsDialect knows;
};

struct SyntaxBlock {
  /// Null for an entry block without one.
  const SyntaxNode *label = nullptr;
  SmallVector<const SyntaxNode *> ops;
  TextRange range;
};

struct SyntaxRegion {
  /// Ops and labels, in source order.
  auto nodes() const { return llvm::make_pointee_range(children); }
  SmallVector<SyntaxBlock, 1> blocks() const;
  /// Whether it ends in a `}`.
  bool isClosed() const { return innerEnd < range.end; }

  /// With the braces, which the region of a chunk lacks.
  TextRange range;
  /// Where its `}` stands, or else its end.
  size_t innerEnd = 0;
  std::vector<std::unique_ptr<SyntaxNode>> children;
};

/// `results = name head`, where the head holds the regions. It lives until the
/// tree is updated.
class SyntaxNode {
public:
  enum Kind : uint8_t {
    /// The root of the text between two `// -----` lines. It has one region.
    Chunk,
    Op,
    /// `^name(arguments):`
    Label,
    /// `#name = value` or `!name = value`.
    Alias,
    /// `{-# ... #-}`
    Resources,
    /// Tokens that start none of these.
    Stray,
  };

  /// `%name`, or `%name:count`.
  struct Result {
    Token name;
    unsigned count;
  };

  StringRef text() const { return range.in(source->text); }
  SmallVector<Result, 1> results() const;
  /// The first token after the results.
  Token name() const {
    return {nameKind, nameRange.in(source->text), nameRange.begin};
  }
  StringRef opName() const { return name().unquoted(); }
  /// The code after the name. A region is just its `{`.
  SmallVector<Token, 16> head() const;
  /// A function's regions are parsed when they are first asked for.
  ArrayRef<SyntaxRegion> regions() const;
  /// A token at which it may end, or may go on.
  std::optional<Token> doubtfulEnd() const;

  /// The `@name` that follows an op's name and keywords, or else the string of
  /// its `sym_name`. `Symbols` tells whether it defines that symbol.
  Token symbol() const;
  /// What follows an alias's `=`.
  TextRange aliasValue() const;

  /// Visits this node and those in it, in source order.
  void walk(function_ref<void(const SyntaxNode &)> visit) const;
  /// The same, but it enters no function, and so parses none.
  void walkOutline(function_ref<void(const SyntaxNode &)> visit) const;
  /// Visits all of its text in order, comments and blanks too, each token with
  /// the innermost node that holds it.
  void forEachToken(function_ref<void(Token, const SyntaxNode &)> visit) const;

  /// Null for a chunk.
  const SyntaxNode *parent = nullptr;
  TextRange range;
  Kind kind = Chunk;
  /// An op that is written like a function, and is in no other such op.
  bool isFunction = false;
  bool isModule = false;
  /// An op in the custom syntax of a dialect that is not known.
  bool isUnknown = false;

private:
  friend class SyntaxParser;
  friend class SyntaxTree;

  void parseBody() const;
  /// Moves the offsets from `from` on by `distance`, and gives the nodes that
  /// start there or later at least this `horizon`.
  struct Shift {
    size_t from;
    ptrdiff_t distance;
    size_t horizon;
  };
  /// A function's regions follow when they are next asked for.
  void shift(Shift by);
  void shiftRegions(Shift by) const;

  /// Whether it has an SSA name, and a `:`, outside its regions.
  bool hasValues = false;
  mutable bool hasTypes = false;
  Token::Kind nameKind = Token::End;
  const SyntaxSource *source = nullptr;
  TextRange nameRange;
  /// How far the parser had looked when it came to this node. An edit on a
  /// later line cannot change what stands before the node.
  size_t horizon = 0;
  /// From `range.begin`, or 0 if there is none.
  mutable size_t doubt = 0;
  /// Where a function began when its regions were last up to date.
  mutable std::optional<size_t> parsedAt;
  mutable SmallVector<SyntaxRegion, 0> parsedRegions;
};

} // namespace mlir::assist

#endif
