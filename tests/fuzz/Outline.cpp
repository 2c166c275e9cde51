// The input is BEFORE`REMOVED`INSERTED`AFTER: a text and an edit of it. An
// outline that follows the edit, or its undoing, must equal a fresh one.

#include "transforms/syntax/Outline.h"
#include "tests/fuzz/Targets.h"
#include "transforms/syntax/Lexer.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/raw_ostream.h"

namespace mlir::assist {

/// All that the outline holds. Ranges must be in order and in their chunk.
static std::string describe(const Outline &outline, StringRef text) {
  std::string result;
  llvm::raw_string_ostream os(result);
  TextRange free{0, text.size()};
  auto take = [&](TextRange &from, TextRange range) {
    require(from.begin <= range.begin && range.begin <= range.end &&
                range.end <= from.end,
            "ranges are in order");
    from.begin = range.end;
    os << ' ' << range.begin << '-' << range.end;
  };
  for (const Outline::Chunk &chunk : outline.chunks()) {
    os << "\nchunk " << chunk.hasLooseCode;
    take(free, chunk.range);
    TextRange forAliases = chunk.range, forFunctions = chunk.range;
    for (const Outline::Alias &alias : chunk.aliases) {
      os << "\nalias " << alias.valueBegin;
      take(forAliases, alias.range);
      require(chunk.aliasByName.contains(lexAt(text, alias.range.begin).text),
              "an alias is found by its name");
    }
    for (const Outline::Module &module : chunk.modules) {
      os << "\nmodule " << module.parent.value_or(-1);
      TextRange forModule = chunk.range;
      take(forModule, module.header);
      if (!module.footer.empty())
        take(forModule, module.footer);
    }
    for (const Outline::Function &function : chunk.functions) {
      os << "\nfunction " << function.module.value_or(-1) << ' '
         << function.balanced;
      take(forFunctions, function.range);
      require(outline.placeAt(text, function.range.begin).function == &function,
              "a function is found at its start");
    }
  }
  return result;
}

static void checkTokens(StringRef text) {
  size_t done = 0;
  for (Token token = lexAt(text, 0); token; token = lexAt(text, done)) {
    require(done <= token.begin && token.range().in(text) == token.text &&
                !token.text.empty(),
            "tokens advance through the text");
    done = token.end();
  }
}

void fuzzOutline(StringRef input) {
  SmallVector<StringRef> parts;
  input.split(parts, '`', /*MaxSplit=*/3);
  parts.resize(4);
  StringRef before = parts[0], removed = parts[1], inserted = parts[2];
  std::string text = (before + removed + parts[3]).str();
  checkTokens(text);

  Outline outline(text);
  for (int turn = 0; turn < 2; ++turn, std::swap(removed, inserted)) {
    text.replace(before.size(), removed.size(), inserted);
    outline.update(text, {before.size(), before.size() + removed.size()},
                   inserted.size());
    std::string updated = describe(outline, text),
                fresh = describe(Outline(text), text);
    require(updated == fresh, updated + "\nequals" + fresh);
  }
}

} // namespace mlir::assist
