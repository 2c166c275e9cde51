#include "transforms/reducing/Lists.h"

namespace mlir::assist {

static void shift(std::vector<Term> &terms, size_t distance) {
  for (Term &term : terms) {
    term.first.begin += distance;
    shift(term.children, distance);
  }
}

std::vector<Term> headTermsOf(const SyntaxNode &node) {
  std::vector<Term> terms;
  auto add = [&](size_t begin, size_t end) {
    StringRef part =
        node.text().slice(begin - node.range.begin, end - node.range.begin);
    // The generic form has its regions in parentheses.
    if (Token first = lexCodeAt(part, 0); first.is(")")) {
      part = part.drop_front(first.end());
      begin += first.end();
    }
    std::vector<Term> found = termsIn(part);
    shift(found, begin);
    llvm::append_range(terms, found);
  };
  size_t done = node.name().end();
  for (const SyntaxRegion &region : node.regions()) {
    add(done, region.range.begin);
    done = region.range.end;
  }
  add(done, node.range.end);
  return terms;
}

SmallVector<ArrayRef<Term>> elementsOf(ArrayRef<Term> terms) {
  SmallVector<ArrayRef<Term>> elements;
  while (!terms.empty()) {
    ArrayRef<Term> element =
        terms.take_until([](const Term &term) { return term.isComma(); });
    if (!element.empty())
      elements.push_back(element);
    terms = terms.drop_front(std::min(element.size() + 1, terms.size()));
  }
  return elements;
}

SmallVector<ArrayRef<Term>> leadingTypesIn(ArrayRef<Term> terms) {
  if (!terms.empty() && terms.front().first.is("("))
    return elementsOf(terms.front().children);
  size_t count = std::min<size_t>(1, terms.size());
  while (count + 1 < terms.size() && terms[count].isComma())
    count += 2;
  return elementsOf(terms.take_front(count));
}

} // namespace mlir::assist
