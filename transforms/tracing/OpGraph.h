// The ops of a function and the values between them, read from the text alone.

#ifndef MLIR_ASSIST_TRANSFORMS_TRACING_OPGRAPH_H
#define MLIR_ASSIST_TRANSFORMS_TRACING_OPGRAPH_H

#include "transforms/syntax/Scopes.h"
#include "transforms/tracing/Aliases.h"

namespace mlir::assist {

/// A label counts as an op, whose result is the block.
struct OpGraph {
  /// A position in one of the vectors.
  using Id = unsigned;
  static constexpr Id kNone = ~0u;

  struct Op {
    const SyntaxNode *node;
    Id parent;
    StringRef name;
    /// A hash of its name and head, without locations and the names of values.
    uint64_t shape;
    /// `arguments` are those of its entry blocks.
    SmallVector<Id, 2> operands = {}, results = {}, arguments = {};
  };
  struct Value {
    /// The op that has it as a result or an argument.
    Id owner;
    Id definition;
    bool isResult;
    Id firstUser = kNone;
  };
  /// `%name`, `%name:count` or `^name`.
  struct Definition {
    const LocalName *name;
    Id firstValue;
    unsigned count;
  };
  struct Use {
    Token token;
    /// `kNone` if it is not defined.
    Id value;
  };

  /// `root` is a function or a chunk, and becomes the first op.
  OpGraph(const SyntaxNode &root, const AliasSpellings &aliases);
  OpGraph(const OpGraph &) = delete;

  Scopes scopes;
  /// In source order.
  std::vector<Op> ops;
  std::vector<Value> values;
  std::vector<Definition> definitions;
  std::vector<Use> uses;
  DenseMap<const SyntaxNode *, Id> opOfNode;

private:
  void addDefinition(const LocalName &name);
};

} // namespace mlir::assist

#endif
