#include "transforms/editing/OldSpellings.h"
#include "transforms/editing/Entity.h"
#include "transforms/syntax/Brackets.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::assist {
namespace {

/// `tensor<4x?xf32, ...>` or `memref<...>`, taken apart.
struct ShapedText {
  SmallVector<StringRef> sizes;
  /// Up to the end of the element type: `4x?xf32`.
  StringRef body;
  bool isMemref;
};

class Updater {
public:
  explicit Updater(const SourceText &source)
      : source(source), text(source.text()) {}

  std::optional<Fix> update(const SyntaxNode &node);

private:
  Token after(size_t offset) const {
    return lexCodeAt(text.take_front(op->range.end), offset);
  }
  /// The first such token of the head that is in no brackets.
  Token find(StringRef spelling) const;
  TextRange typeAfter(Token token) const;
  std::optional<ShapedText> shapeOf(TextRange type) const;
  std::string freshName(const Twine &wish);

  Fix renameTo(StringRef name) const;
  std::optional<Fix> untransposeMatmul() const;
  std::optional<Fix> addTensorType(bool isResult) const;
  std::optional<Fix> addOutputShape();

  const SourceText &source;
  StringRef text;
  const SyntaxNode *op = nullptr;
  llvm::StringSet<> given;
};

Token Updater::find(StringRef spelling) const {
  Brackets open;
  for (Token token : op->head()) {
    if (open.empty() && token.is(spelling))
      return token;
    open.take(text, token);
  }
  return {};
}

TextRange Updater::typeAfter(Token token) const {
  Token first = after(token.end()), open = after(first.end());
  return {first.begin, open.is("<") ? skipBrackets(text, open) : first.end()};
}

std::optional<ShapedText> Updater::shapeOf(TextRange type) const {
  const SyntaxChunk &chunk = *source.tree().placeAt(type.begin).chunk;
  while (const SyntaxNode *alias = chunk.aliasNamed(type.in(text))) {
    if (alias->range.end > type.begin)
      return std::nullopt;
    type = alias->aliasValue();
  }
  StringRef rest = type.in(text);
  bool isMemref = rest.consume_front("memref<");
  if ((!isMemref && !rest.consume_front("tensor<")) || !rest.consume_back(">"))
    return std::nullopt;
  Token end = lexCodeAt(rest, 0);
  while (end && !end.is(","))
    end = lexCodeAt(rest, end.is("<") || end.opens() ? skipBrackets(rest, end)
                                                     : end.end());
  ShapedText shaped{{}, rest.take_front(end.begin).trim(), isMemref};
  for (StringRef size : llvm::split(shaped.body, 'x')) {
    size = size.trim();
    if (size != "?" && (size.empty() || !llvm::all_of(size, llvm::isDigit)))
      break;
    shaped.sizes.push_back(size);
  }
  return shaped;
}

std::string Updater::freshName(const Twine &wish) {
  auto isTaken = [&](const std::string &name) {
    return given.contains(name) ||
           llvm::any_of(
               source.scopesAt(op->range.begin).names(),
               [&](const LocalName &it) { return it.token.group() == name; });
  };
  std::string name = wish.str();
  for (unsigned suffix = 1; isTaken(name); ++suffix)
    name = (wish + "_" + Twine(suffix)).str();
  given.insert(name);
  return name;
}

Fix Updater::renameTo(StringRef name) const {
  Token token = op->name();
  size_t quote = token.kind == Token::String;
  return {"Update to " + name.str(),
          {{{token.begin + quote, token.end() - quote}, name.str()}}};
}

std::optional<Fix> Updater::untransposeMatmul() const {
  StringRef name = op->opName();
  bool isOfA = name.consume_back("_transpose_a");
  if ((!isOfA && !name.consume_back("_transpose_b")) ||
      (name != "linalg.matmul" && name != "linalg.batch_matmul"))
    return std::nullopt;
  StringRef batch = name == "linalg.matmul" ? "" : "b, ";
  auto map = [&](const char *results) -> std::string {
    return llvm::formatv("affine_map<({0}m, n, k) -> ({0}{1})>", batch,
                         results);
  };
  Fix fix = renameTo(name);
  fix.title += " with indexing_maps";
  fix.edits[0].text += llvm::formatv(" indexing_maps = [{0}, {1}, {2}]",
                                     map(isOfA ? "k, m" : "m, k"),
                                     map(isOfA ? "k, n" : "n, k"), map("m, n"));
  return fix;
}

/// Both conversions used to give the memref's type alone.
std::optional<Fix> Updater::addTensorType(bool isResult) const {
  Token colon = find(":");
  if (!colon || find("to") || find("->"))
    return std::nullopt;
  TextRange memref = typeAfter(colon);
  std::optional<ShapedText> shaped = shapeOf(memref);
  if (!shaped || !shaped->isMemref)
    return std::nullopt;
  std::string tensor = "tensor<" + shaped->body.str() + ">";
  size_t at = isResult ? memref.end : memref.begin;
  return Fix{"Add the type " + tensor,
             {{{at, at}, isResult ? " to " + tensor : tensor + " to "}}};
}

/// A group could have one dynamic size, which is what the others leave over.
std::optional<Fix> Updater::addOutputShape() {
  Token groups = find("["), colon = find(":"), into = find("into");
  Token operand = after(op->name().end());
  if (!groups || !colon || !into || find("output_shape") ||
      op->results().size() != 1)
    return std::nullopt;
  std::optional<ShapedText> shaped = shapeOf(typeAfter(into));
  if (!shaped)
    return std::nullopt;
  size_t groupsEnd = skipBrackets(text, groups);
  StringRef stem = op->results()[0].name.text;
  if (stem.size() < 2 || llvm::isDigit(stem[1]))
    stem = "%expanded";

  std::string prologue;
  auto emit = [&](const Twine &wish, const std::string &rest) {
    std::string name = freshName(wish);
    prologue += (name + " = " + rest + lineBreakAt(text, op->range.begin) +
                 indentAt(text, op->range.begin))
                    .str();
    return name;
  };
  auto constant = [&](uint64_t value) {
    return emit("%c" + Twine(value),
                llvm::formatv("arith.constant {0} : index", value));
  };
  SmallVector<std::string> sizes(shaped->sizes.begin(), shaped->sizes.end());
  size_t group = 0, dimension = 0;
  uint64_t known = 1;
  SmallVector<size_t> dynamic;
  for (Token token = after(groups.end()); token && token.end() < groupsEnd;
       token = after(token.end())) {
    if (token.kind == Token::Word) {
      if (token.text.getAsInteger(10, dimension) || dimension >= sizes.size())
        return std::nullopt;
      if (uint64_t size = 0; !shaped->sizes[dimension].getAsInteger(10, size))
        known *= size;
      else
        dynamic.push_back(dimension);
    }
    if (!token.is("]"))
      continue;
    if (dynamic.size() > 1 || (!dynamic.empty() && known == 0))
      return std::nullopt;
    for (size_t index : dynamic) {
      std::string wish = (stem + "_size" + Twine(index)).str();
      sizes[index] =
          emit(known == 1 ? wish : wish + "_whole",
               llvm::formatv("{0}.dim {1}, {2} : {3}",
                             op->opName().split('.').first, operand.text,
                             constant(group), typeAfter(colon).in(text)));
      if (known != 1)
        sizes[index] = emit(wish, llvm::formatv("arith.divui {0}, {1} : index",
                                                sizes[index], constant(known)));
    }
    ++group, known = 1, dynamic.clear();
  }
  if (llvm::is_contained(sizes, "?"))
    return std::nullopt;
  Fix fix{"Add output_shape", {}};
  if (!prologue.empty())
    fix.edits.push_back({{op->range.begin, op->range.begin}, prologue});
  fix.edits.push_back({{groupsEnd, groupsEnd},
                       " output_shape [" + llvm::join(sizes, ", ") + "]"});
  return fix;
}

std::optional<Fix> Updater::update(const SyntaxNode &node) {
  op = &node;
  StringRef name = node.opName();
  bool isCustom = node.name().kind == Token::Word;
  if (node.kind != SyntaxNode::Op)
    return std::nullopt;
  if (name == "tensor.pack" || name == "tensor.unpack")
    return renameTo(("linalg." + name.split('.').second).str());
  if (name == "bufferization.to_memref") {
    Fix fix = renameTo("bufferization.to_buffer");
    if (std::optional<Fix> type =
            isCustom ? addTensorType(false) : std::nullopt)
      llvm::append_range(fix.edits, type->edits);
    return fix;
  }
  if (!isCustom)
    return std::nullopt;
  if (name == "bufferization.to_tensor")
    return addTensorType(true);
  if (name == "tensor.expand_shape" || name == "memref.expand_shape")
    return addOutputShape();
  return untransposeMatmul();
}

} // namespace

std::vector<Fix> updatesOf(const SourceText &source, const SyntaxNode &op) {
  std::optional<Fix> own = Updater(source).update(op);
  if (!own)
    return {};
  Updater updater(source);
  Fix all;
  size_t count = 0;
  for (const SyntaxChunk &chunk : source.tree().chunks())
    chunk.walk([&](const SyntaxNode &node) {
      if (std::optional<Fix> fix = updater.update(node))
        ++count, llvm::append_range(all.edits, fix->edits);
    });
  if (count == 1)
    return {*own};
  all.title = llvm::formatv("Update all {0} old spellings in this file", count);
  return {*own, all};
}

} // namespace mlir::assist
