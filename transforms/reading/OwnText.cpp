#include "transforms/reading/OwnText.h"
#include "transforms/syntax/Brackets.h"

namespace mlir::assist {

SmallVector<TextRange> ownRangesOf(const Unit &unit, const SourceOp &op) {
  SmallVector<const SourceRegion *> regions;
  for (const SourceRegion &region : op.regions)
    if (region.written)
      regions.push_back(&region);
  std::ranges::sort(regions, {},
                    [](const SourceRegion *it) { return it->range.begin; });
  SmallVector<TextRange> ranges;
  auto add = [&](TextRange range) {
    if (!range.empty())
      ranges.push_back(
          {unit.offset() + range.begin, unit.offset() + range.end});
  };
  size_t done = op.range.begin;
  for (const SourceRegion *region : regions) {
    add({done, region->inner.begin});
    for (const SourceBlock &block : region->blocks)
      add(block.header);
    done = region->inner.end;
  }
  add({done, op.range.end});
  return ranges;
}

void forEachTokenIn(StringRef text, TextRange range,
                    function_ref<void(Token)> visit) {
  text = text.take_front(range.end);
  for (Token token = lexCodeAt(text, range.begin); token;
       token = lexCodeAt(text, token.end()))
    visit(token);
}

ArgumentText argumentAfter(StringRef text, Token name) {
  ArgumentText argument;
  Token token = lexCodeAt(text, name.end());
  if (!token.is(":"))
    return argument;
  while (token && !token.is(",") && !token.closes()) {
    if (Token open = lexCodeAt(text, token.end());
        token.is("loc") && open.is("(")) {
      argument.location = text.slice(token.begin, skipBrackets(text, open));
      break;
    }
    argument.end = token.opens() || token.is("<") ? skipBrackets(text, token)
                                                  : token.end();
    token = lexCodeAt(text, *argument.end);
  }
  return argument;
}

llvm::StringSet<> hiddenUsesIn(StringRef text) {
  llvm::StringSet<> names;
  forEachTokenIn(text, {0, text.size()}, [&](Token token) {
    if (token.kind == Token::Alias)
      for (size_t at = 0; (at = token.text.find('%', at + 1)) != text.npos;)
        names.insert(lexAt(token.text, at).group().drop_front());
  });
  return names;
}

} // namespace mlir::assist
