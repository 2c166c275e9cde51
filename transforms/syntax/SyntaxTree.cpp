#include "transforms/syntax/SyntaxTree.h"
#include "transforms/syntax/SyntaxParser.h"

namespace mlir::assist {

const SyntaxNode *SyntaxChunk::aliasNamed(StringRef name) const {
  if (aliasByName.empty())
    for (const SyntaxNode *alias : aliases)
      aliasByName.try_emplace(alias->name().text, alias);
  return aliasByName.lookup(name);
}

SyntaxTree::SyntaxTree(StringRef text, KnowsDialect knows)
    : source(new SyntaxSource{text, std::move(knows)}) {
  parse();
}

void SyntaxTree::parse() {
  allChunks.clear();
  size_t begin = text().starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  for (size_t horizon = 0;;) {
    SyntaxChunk &chunk = allChunks.emplace_back();
    chunk.index = allChunks.size() - 1;
    horizon = SyntaxParser::readChunk(*source, begin, horizon, chunk);
    buildIndex(chunk);
    if (chunk.range.end == text().size())
      return;
    begin = lineEnd(text(), chunk.range.end);
  }
}

void SyntaxTree::buildIndex(SyntaxChunk &chunk) {
  chunk.functions.clear();
  chunk.aliases.clear();
  chunk.hasLooseCode = false;
  chunk.walkOutline([&](const SyntaxNode &node) {
    if (node.isFunction)
      chunk.functions.push_back(&node);
    else if (node.kind == SyntaxNode::Alias)
      chunk.aliases.push_back(&node);
    else
      chunk.hasLooseCode |= node.hasValues;
  });
}

//===----------------------------------------------------------------------===//
// Updating
//===----------------------------------------------------------------------===//

struct SyntaxTree::Edit {
  /// The lines that it touches, in the old text and without the last break.
  TextRange lines;
  ptrdiff_t growth;
  SyntaxChunk &chunk;
};

/// Reads the nodes around the edit again, in the innermost region that allows
/// it: from the last one that the edit cannot have moved, until the parser is
/// back at the start of an old one. Returns false if the edit reaches further.
bool SyntaxTree::reparseIn(SyntaxNode &owner, Edit &edit) {
  auto region = llvm::find_if(owner.parsedRegions, [&](const auto &it) {
    return it.range.begin < edit.lines.begin &&
           (edit.lines.end < it.innerEnd ||
            it.innerEnd == edit.chunk.range.end);
  });
  if (owner.isFunction || region == owner.parsedRegions.end())
    return false;
  auto &nodes = region->children;
  auto first = llvm::partition_point(nodes, [&](const auto &node) {
    return node->horizon < edit.lines.begin;
  });
  bool isAtStart = first == nodes.begin();
  if (isAtStart && (owner.parent || owner.horizon >= edit.lines.begin))
    return false;
  if (!isAtStart && reparseIn(**--first, edit))
    return true;

  const SyntaxNode &start = isAtStart ? owner : **first;
  SyntaxParser parser(*source, owner, start.range.begin, start.horizon);
  std::vector<std::unique_ptr<SyntaxNode>> fresh;
  auto kept = first;
  for (;; fresh.push_back(parser.readNode(owner))) {
    size_t was = parser.offset() - edit.growth;
    bool isPastEdit = parser.offset() > edit.lines.end + edit.growth;
    if (parser.isAtEndOf(owner)) {
      bool isAtTextEnd = parser.offset() == text().size();
      if (was != region->innerEnd || (!isPastEdit && !isAtTextEnd))
        return false;
      kept = nodes.end();
      break;
    }
    while (isPastEdit && kept != nodes.end() && (*kept)->range.begin < was)
      ++kept;
    if (isPastEdit && kept != nodes.end() && (*kept)->range.begin == was)
      break;
  }

  auto changesAny = [&](auto test) {
    return std::any_of(first, kept, test) || llvm::any_of(fresh, test);
  };
  if (changesAny([](auto &node) { return node->kind == SyntaxNode::Alias; }))
    edit.chunk.aliasByName.clear();
  // Typing in a function should not cost a visit to every other.
  bool keepsIndex = kept - first == std::ssize(fresh) &&
                    !changesAny([](auto &node) { return !node->isFunction; });
  if (keepsIndex)
    llvm::copy(llvm::map_range(fresh, [](auto &node) { return node.get(); }),
               llvm::partition_point(edit.chunk.functions, [&](auto *function) {
                 return function->range.begin < start.range.begin;
               }));

  auto gap = nodes.erase(first, kept);
  for (SyntaxChunk &chunk : llvm::drop_begin(allChunks, edit.chunk.index))
    chunk.shift({edit.lines.end, edit.growth, parser.horizon()});
  nodes.insert(gap, std::move_iterator(fresh.begin()),
               std::move_iterator(fresh.end()));
  if (!keepsIndex)
    buildIndex(edit.chunk);
  return true;
}

void SyntaxTree::update(StringRef edited, TextRange replaced, size_t size) {
  assert(edited.size() + replaced.size() == text().size() + size &&
         "the edit must lead from the tree's text to the new one");
  source->text = edited;
  if (lineIndex)
    lineIndex->update(edited, replaced, size);
  ptrdiff_t growth = size - replaced.size();
  Edit edit{{lineStart(edited, replaced.begin),
             lineEnd(edited, replaced.begin + size) - growth},
            growth,
            allChunks[chunkAt(replaced.begin).index]};
  if (edit.lines.end > edit.chunk.range.end || !reparseIn(edit.chunk, edit))
    parse();
}

//===----------------------------------------------------------------------===//
// Queries
//===----------------------------------------------------------------------===//

const SyntaxChunk &SyntaxTree::chunkAt(size_t offset) const {
  return *llvm::partition_point(
      llvm::drop_end(allChunks),
      [&](const SyntaxChunk &chunk) { return chunk.range.end < offset; });
}

SyntaxTree::Place SyntaxTree::placeAt(size_t offset) const {
  const SyntaxChunk &chunk = chunkAt(offset);
  auto next = llvm::partition_point(
      chunk.functions, [&](auto *it) { return it->range.end <= offset; });
  if (next != chunk.functions.end() &&
      ((*next)->range.begin <= offset ||
       !hasLineBreak(text().slice(offset, (*next)->range.begin))))
    return {this, &chunk, *next};
  if (next != chunk.functions.begin() &&
      !hasLineBreak(text().slice(next[-1]->range.end, offset)))
    return {this, &chunk, next[-1]};
  return {this, &chunk, nullptr};
}

static const SyntaxNode &innermostAt(const SyntaxNode &node, size_t offset) {
  for (const SyntaxRegion &region : node.regions()) {
    auto next = llvm::partition_point(region.children, [&](const auto &child) {
      return child->range.begin <= offset;
    });
    if (next != region.children.begin() && offset <= next[-1]->range.end)
      return innermostAt(*next[-1], offset);
  }
  return node;
}

const SyntaxNode &SyntaxTree::nodeAt(size_t offset) const {
  return innermostAt(chunkAt(offset), offset);
}

const LineIndex &SyntaxTree::lines() const {
  return lineIndex ? *lineIndex : lineIndex.emplace(text());
}

size_t SyntaxTree::lineAt(size_t offset) const {
  return lines().lineAt(offset) + 1;
}

void SyntaxTree::forEachToken(
    function_ref<void(Token, const SyntaxNode &)> visit) const {
  size_t done = 0;
  for (const SyntaxChunk &chunk : allChunks) {
    if (done < chunk.range.begin)
      visit({chunk.index ? Token::Comment : Token::Blank,
             text().slice(done, chunk.range.begin), done},
            chunk);
    chunk.forEachToken(visit);
    done = chunk.range.end;
  }
}

} // namespace mlir::assist
