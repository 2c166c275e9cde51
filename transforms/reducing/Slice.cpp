#include "transforms/reducing/Slice.h"
#include "transforms/reducing/WrittenTypes.h"
#include <deque>
#include <map>

namespace mlir::assist {

/// The definitions outside `op` of the values that it uses.
static SmallVector<const LocalName *> inputsOf(const Scopes &scopes,
                                               const SyntaxNode &op) {
  SmallVector<const LocalName *> inputs;
  ArrayRef<LocalName> names = scopes.names();
  const LocalName *name =
      llvm::partition_point(names, [&](const LocalName &it) {
        return it.token.begin < op.range.begin;
      });
  for (; name != names.end() && name->token.begin < op.range.end; ++name)
    if (name->token.kind == Token::Value && name->definition &&
        !op.range.contains(*name->definition))
      inputs.push_back(scopes.nameAt(*name->definition));
  return inputs;
}

/// A pass often needs to see its value. Weights would only be in the way.
static bool isSmallConstant(const SyntaxNode &op) {
  constexpr size_t kMostBytes = 500;
  return (op.opName().ends_with_insensitive(".constant") ||
          op.opName().ends_with(".const") ||
          op.opName().ends_with(".const_shape")) &&
         op.range.size() <= kMostBytes && !op.text().contains("dense_resource");
}

/// Visits the inputs of `root`, nearest first, and those of each producer that
/// `follows` accepts.
static std::vector<const SyntaxNode *>
collect(const Scopes &scopes, const SyntaxNode &root,
        function_ref<bool(const LocalName &, size_t distance)> follows) {
  std::map<size_t, const SyntaxNode *> ops{{root.range.begin, &root}};
  std::deque<std::pair<const SyntaxNode *, size_t>> todo{{&root, 0}};
  for (; !todo.empty(); todo.pop_front()) {
    auto [op, distance] = todo.front();
    for (const LocalName *input : inputsOf(scopes, *op))
      if (follows(*input, distance + 1) &&
          ops.emplace(input->node->range.begin, input->node).second)
        todo.emplace_back(input->node, distance + 1);
  }
  auto sorted = llvm::make_second_range(ops);
  return {sorted.begin(), sorted.end()};
}

std::optional<Slice> sliceWithArguments(
    const Scopes &scopes, const SyntaxNode &root, size_t depth,
    function_ref<SmallVector<std::string>(size_t definition)> typesOf) {
  std::map<const LocalName *, std::string> cut;
  Slice slice;
  slice.ops =
      collect(scopes, root, [&](const LocalName &input, size_t distance) {
        bool isResult = input.role == LocalName::Result;
        if (isResult && (distance <= depth || isSmallConstant(*input.node)))
          return true;
        std::string type = isResult ? "" : declaredTypeOf(input).str();
        if (type.empty())
          if (SmallVector<std::string> types = typesOf(input.token.begin);
              types.size() == 1)
            type = types.front();
        if (isResult && type.empty())
          return true;
        cut[&input] = type;
        return false;
      });
  DenseSet<const SyntaxNode *> taken(llvm::from_range, slice.ops);
  for (const auto &[name, type] : cut) {
    if (type.empty())
      return std::nullopt;
    if (!taken.contains(name->node))
      slice.arguments.push_back(name->token.text.str() + ": " + type);
  }
  return slice;
}

Slice closedSlice(const Scopes &scopes, const SyntaxNode &root) {
  return {collect(scopes, root, [](const LocalName &input, size_t) {
    return input.role == LocalName::Result;
  })};
}

} // namespace mlir::assist
