#include "transforms/execution/FunctionPairs.h"
#include "transforms/reading/ParseInput.h"
#include "transforms/support/Failure.h"
#include "transforms/syntax/Lexer.h"
#include <map>
#include <set>

namespace mlir::assist {
namespace {

/// The tokens of `text`, without comments or layout.
std::string codeOf(StringRef text) {
  std::string code;
  for (Token t = lexCodeAt(text, 0); t; t = lexCodeAt(text, t.end()))
    (code += t.text) += ' ';
  return code;
}

bool isPrivate(StringRef function) {
  std::string code = codeOf(function);
  return code.starts_with("func.func private ") ||
         code.starts_with("llvm.func private ") ||
         code.starts_with("llvm.func internal ");
}

class Version {
public:
  struct Function {
    SyntaxTree::Place place;
    std::string name;
    /// Tells apart the functions of one name, in other chunks or modules.
    size_t ordinal;
  };

  explicit Version(StringRef file) : text(withoutMark(file)), tree(text) {
    for (const SyntaxChunk &chunk : tree.chunks()) {
      for (const SyntaxNode *function : chunk.functions) {
        std::string name = function->symbol().unquoted().str();
        byName[name].push_back(functions.size());
        functions.push_back(
            {{&tree, &chunk, function}, name, byName[name].size() - 1});
      }
    }
  }

  const Function *counterpartOf(const Function &other) const {
    auto found = byName.find(other.name);
    if (found == byName.end() || other.ordinal >= found->second.size())
      return nullptr;
    return &functions[found->second[other.ordinal]];
  }

  StringRef textOf(const Function &f) const { return f.place.range().in(text); }

  /// All that decides what the function does, other than its callees.
  std::string meaningOf(const Function &f) const {
    StringRef code = textOf(f);
    std::string all = Surroundings::of(text, f.place, code).before + code.str();
    bool usesData = StringRef(all).contains("dense_resource") ||
                    llvm::any_of(symbolsIn(code), [&](const std::string &s) {
                      return !byName.count(s);
                    });
    return codeOf(usesData ? all + "\n" + chunkWith(f, {}) : all);
  }

  FunctionSource sourceOf(const Function &f) const {
    std::set<std::string> reached = {f.name};
    for (std::vector<std::string> todo = {f.name}; !todo.empty();) {
      auto found = byName.find(todo.back());
      todo.pop_back();
      if (found == byName.end())
        continue;
      for (size_t index : found->second)
        for (const std::string &symbol : symbolsIn(textOf(functions[index])))
          if (reached.insert(symbol).second)
            todo.push_back(symbol);
    }
    size_t begin = f.place.chunk->range.begin;
    std::string lines(tree.lineAt(begin) - 1, '\n');
    return {f.name, lines + chunkWith(f, reached),
            lines.size() + f.place.range().begin - begin};
  }

  StringRef text;
  std::vector<Function> functions;

private:
  static StringRef withoutMark(StringRef file) {
    file.consume_front(kByteOrderMark);
    return file;
  }

  static std::vector<std::string> symbolsIn(StringRef code) {
    std::vector<std::string> symbols;
    for (Token t = lexCodeAt(code, 0); t; t = lexCodeAt(code, t.end()))
      if (t.kind == Token::Symbol)
        symbols.push_back(t.unquoted().str());
    return symbols;
  }

  /// The chunk of `f`, with blanks in place of the functions not in `kept`.
  std::string chunkWith(const Function &f,
                        const std::set<std::string> &kept) const {
    TextRange whole = f.place.chunk->range;
    std::string chunk = whole.in(text).str();
    for (const Function &other : functions) {
      if (other.place.chunk != f.place.chunk || kept.count(other.name))
        continue;
      char *begin = &chunk[other.place.range().begin - whole.begin];
      std::replace_if(
          begin, begin + other.place.range().size(),
          [](char c) { return c != '\n'; }, ' ');
    }
    return chunk;
  }

  SyntaxTree tree;
  std::map<std::string, std::vector<size_t>> byName;
};

} // namespace

FunctionSource sourceOfFunction(StringRef text, size_t number) {
  Version version(text);
  return version.sourceOf(version.functions[number]);
}

llvm::Expected<std::vector<FunctionPair>>
pairFunctions(StringRef beforeText, StringRef afterText, StringRef name) {
  name.consume_front("@");
  Version before(beforeText), after(afterText);
  std::vector<FunctionPair> pairs;
  for (const Version::Function &old : before.functions) {
    if (!name.empty() && old.name != name)
      continue;
    const Version::Function *changed = after.counterpartOf(old);
    if (name.empty() && before.functions.size() > 1) {
      // A private function may well go, once it has been inlined.
      if (changed ? before.meaningOf(old) == after.meaningOf(*changed)
                  : isPrivate(before.textOf(old)))
        continue;
    }
    pairs.push_back({before.sourceOf(old)});
    if (changed)
      pairs.back().after = after.sourceOf(*changed);
  }
  if (!pairs.empty())
    return pairs;
  if (!name.empty())
    return refuse("the original has no function @{0}", name);
  if (before.functions.empty())
    return refuse("the original has no function");
  if (codeOf(before.text) != codeOf(after.text))
    return refuse("the texts differ only outside the original's functions");
  return pairs;
}

} // namespace mlir::assist
