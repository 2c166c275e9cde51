#include "transforms/syntax/Terms.h"
#include "transforms/syntax/Brackets.h"
#include "llvm/ADT/Hashing.h"

namespace mlir::assist {

size_t hashOf(ArrayRef<Term> terms) {
  llvm::hash_code hash = 0;
  for (const Term &term : terms)
    hash = llvm::hash_combine(hash, term.hash);
  return hash;
}

/// Parses from `offset` up to a closing bracket or the end.
static std::vector<Term> termsIn(StringRef text, size_t &offset) {
  std::vector<Term> terms;
  for (Token token = lexCodeAt(text, offset); token && !token.closes();
       token = lexCodeAt(text, offset)) {
    size_t leadBegin = std::exchange(offset, token.end());
    if (Token open = lexCodeAt(text, offset);
        token.is("loc") && open.is("(") && !terms.empty()) {
      offset = skipBrackets(text, open);
      terms.back().location = text.slice(leadBegin, offset);
      continue;
    }
    Term term{text.slice(leadBegin, token.begin), "", token};
    if (token.opens()) {
      term.children = termsIn(text, offset);
      size_t closeBegin = std::exchange(offset, lexCodeAt(text, offset).end());
      term.close = text.slice(closeBegin, offset);
    } else if ((token.kind == Token::Word || token.kind == Token::Alias) &&
               text.substr(offset).starts_with("<")) {
      offset = skipBrackets(text, lexAt(text, offset));
    }
    term.text = text.slice(token.begin, offset);
    term.hash = term.isGroup()
                    ? llvm::hash_combine(token.text, hashOf(term.children))
                    : llvm::hash_value(term.text);
    terms.push_back(std::move(term));
  }
  return terms;
}

std::vector<Term> termsIn(StringRef text) {
  size_t offset = 0;
  return termsIn(text, offset);
}

} // namespace mlir::assist
