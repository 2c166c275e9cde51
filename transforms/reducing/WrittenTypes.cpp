#include "transforms/reducing/WrittenTypes.h"
#include "transforms/reducing/Lists.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace mlir::assist {

static StringRef textOf(ArrayRef<Term> terms) {
  return {terms.front().text.data(), rangeOf(terms).size()};
}

static StringRef typeAfter(Token name, ArrayRef<Term> head) {
  for (const Term &group : head)
    if (rangeOf(group).contains(name.begin))
      for (ArrayRef<Term> element : elementsOf(group.children))
        if (element.size() > 2 && element[0].first.begin == name.begin &&
            element[1].first.is(":"))
          return textOf(element.drop_front(2));
  return "";
}

StringRef declaredTypeOf(const LocalName &argument) {
  const SyntaxNode &node = *argument.node;
  return node.isFunction || node.kind == SyntaxNode::Label
             ? typeAfter(argument.token, headTermsOf(node))
             : "";
}

/// The `f32` of `memref<4x?xf32, 1>`. Empty if the type has no shape.
static StringRef elementTypeOf(StringRef type) {
  StringRef rest = type.split('<').second.ltrim("0123456789?*x[] ");
  return rest.take_until([](char c) { return c == ',' || c == '>'; });
}

static SmallVector<StringRef> likelyResultTypesOf(const SyntaxNode &op) {
  std::vector<Term> head = headTermsOf(op);
  auto last = llvm::find_if(llvm::reverse(head), [](const Term &term) {
    return llvm::is_contained({"->", "to", "into", ":"}, term.text);
  });
  if (last == head.rend())
    return {};
  SmallVector<StringRef> types = llvm::map_to_vector(
      leadingTypesIn(ArrayRef(head).take_back(last - head.rbegin())), textOf);
  if (last->text != ":" || types.empty() || op.results().size() != 1 ||
      op.results().front().count != 1)
    return types;
  // After a colon, the commonest ops name the type of an operand.
  StringRef name = op.opName();
  if (name.ends_with(".dim"))
    return {"index"};
  if (name.contains(".cmp") && !types.back().contains('<'))
    return {"i1"};
  if (StringRef element = elementTypeOf(types.back());
      types.size() == 1 && !element.empty() &&
      (name.ends_with(".load") || name.ends_with(".extract")))
    return {element};
  return {types.back()};
}

SmallVector<StringRef> likelyTypesOf(const LocalName &definition) {
  const SyntaxNode &node = *definition.node;
  if (definition.role != LocalName::Result) {
    StringRef declared = typeAfter(definition.token, headTermsOf(node));
    if (!declared.empty())
      return {declared};
  }
  SmallVector<StringRef> types = likelyResultTypesOf(node);
  if (definition.role != LocalName::Result) {
    // A loop carries what it returns, as in `(%sum = %zero)`.
    for (const Term &group : headTermsOf(node))
      for (auto [i, element] : llvm::enumerate(elementsOf(group.children)))
        if (element.size() == 3 && i < types.size() &&
            element[0].first.begin == definition.token.begin)
          return {types[i]};
    return {"index"};
  }
  if (types.empty() && node.results().size() == 1)
    return {"index"};
  ArrayRef<StringRef> rest = types;
  for (const SyntaxNode::Result &group : node.results()) {
    if (group.count > rest.size())
      break;
    if (group.name.begin == definition.token.begin)
      return SmallVector<StringRef>(rest.take_front(group.count));
    rest = rest.drop_front(group.count);
  }
  return {};
}

} // namespace mlir::assist
