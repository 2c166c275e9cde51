#include "transforms/writeback/TextMerge.h"
#include "transforms/syntax/Lexer.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <vector>

namespace mlir::assist {
namespace {

/// A token, a name with its `<...>`, or a bracket with its contents.
struct Node {
  StringRef lead;
  StringRef text;
  Token first;
  /// A `loc(...)` after it, which printed text never has.
  StringRef location;
  std::vector<Node> children;
  /// The closing bracket, with the blanks before it.
  StringRef close;
  size_t hash = 0;

  bool isGroup() const { return first.opens(); }
  bool isComma() const { return first.is(","); }
};

using Nodes = ArrayRef<Node>;

size_t hashOf(Nodes nodes) {
  llvm::hash_code hash = 0;
  for (const Node &node : nodes)
    hash = llvm::hash_combine(hash, node.hash);
  return hash;
}

/// Parses from `offset` up to a closing bracket or the end.
std::vector<Node> parseNodes(StringRef text, size_t &offset) {
  std::vector<Node> nodes;
  for (Token token = lexCodeAt(text, offset); token && !token.closes();
       token = lexCodeAt(text, offset)) {
    size_t leadBegin = std::exchange(offset, token.end());
    if (Token open = lexCodeAt(text, offset);
        token.is("loc") && open.is("(") && !nodes.empty()) {
      offset = skipBrackets(text, open);
      nodes.back().location = text.slice(leadBegin, offset);
      continue;
    }
    Node node{text.slice(leadBegin, token.begin), "", token};
    if (token.opens()) {
      node.children = parseNodes(text, offset);
      size_t closeBegin = std::exchange(offset, lexCodeAt(text, offset).end());
      node.close = text.slice(closeBegin, offset);
    } else if ((token.kind == Token::Word || token.kind == Token::Alias) &&
               text.substr(offset).starts_with("<")) {
      offset = skipBrackets(text, lexAt(text, offset));
    }
    node.text = text.slice(token.begin, offset);
    node.hash = node.isGroup()
                    ? llvm::hash_combine(token.text, hashOf(node.children))
                    : llvm::hash_value(node.text);
    nodes.push_back(std::move(node));
  }
  return nodes;
}

std::vector<Node> parseNodes(StringRef text) {
  size_t offset = 0;
  return parseNodes(text, offset);
}

/// Zero if one node cannot be a changed or respelled form of the other.
unsigned likeness(const Node &a, const Node &b) {
  if (a.hash == b.hash)
    return 3;
  if (a.isGroup() || b.isGroup())
    return a.first.text == b.first.text ? 2 : 0;
  auto isAttributeOrType = [](const Node &node) {
    return node.first.kind == Token::Alias ||
           node.text.size() > node.first.text.size();
  };
  auto isNumber = [](const Node &node) {
    return llvm::isDigit(node.text.front());
  };
  if (isAttributeOrType(a) || isAttributeOrType(b))
    return isAttributeOrType(a) == isAttributeOrType(b);
  return (isNumber(a) && isNumber(b)) ||
         (a.first.kind == b.first.kind &&
          llvm::is_contained({Token::Value, Token::String, Token::Label},
                             a.first.kind));
}

/// For each node of `from`, its partner in `to` or null.
std::vector<const Node *> align(Nodes from, Nodes to) {
  constexpr size_t kMaxCells = 1 << 22;
  std::vector<const Node *> partners(from.size());
  if (from.size() * to.size() > kMaxCells)
    return partners;
  std::vector<unsigned> table((from.size() + 1) * (to.size() + 1));
  auto best = [&](size_t i, size_t j) -> unsigned & {
    return table[i * (to.size() + 1) + j];
  };
  for (size_t i = from.size(); i-- > 0;)
    for (size_t j = to.size(); j-- > 0;)
      best(i, j) = std::max({best(i + 1, j), best(i, j + 1),
                             best(i + 1, j + 1) + likeness(from[i], to[j])});
  for (size_t i = 0, j = 0; i < from.size() && j < to.size();) {
    unsigned score = likeness(from[i], to[j]);
    if (score > 0 && best(i, j) == best(i + 1, j + 1) + score)
      partners[i++] = &to[j++];
    else if (best(i, j) == best(i + 1, j))
      ++i;
    else
      ++j;
  }
  return partners;
}

/// MLIR sorts a dictionary. This puts its entries in the written order.
std::vector<Node> inWrittenOrder(Nodes printed, Nodes written) {
  auto entriesOf = [](Nodes nodes) {
    std::vector<Nodes> entries;
    while (!nodes.empty()) {
      entries.push_back(nodes.take_until([](auto &n) { return n.isComma(); }));
      nodes =
          nodes.drop_front(std::min(entries.back().size() + 1, nodes.size()));
    }
    llvm::erase_if(entries, [](Nodes entry) { return entry.empty(); });
    return entries;
  };
  std::vector<Nodes> order = entriesOf(written), entries = entriesOf(printed);
  auto rank = [&](Nodes entry) {
    return llvm::find_if(order, [&](Nodes other) {
      return other.front().text.trim('"') == entry.front().text.trim('"');
    });
  };
  llvm::sort(entries, [&](Nodes a, Nodes b) {
    return std::pair(rank(a), a.begin()) < std::pair(rank(b), b.begin());
  });
  std::vector<Node> sorted;
  for (Nodes entry : entries) {
    if (!sorted.empty())
      sorted.push_back(parseNodes(",").front());
    llvm::append_range(sorted, entry);
  }
  return sorted;
}

/// Builds the text of one bracket's contents, spaced as the written ones are.
class Sequence {
public:
  explicit Sequence(Nodes written) : written(written) {
    // A list with one item a line gets its new items on lines of their own.
    for (size_t i = 1; i < written.size(); ++i) {
      if (!written[i - 1].isComma())
        continue;
      StringRef lead = written[i].lead;
      if (!hasLineBreak(lead)) {
        itemLead = " ";
        break;
      }
      size_t lastLine = lineStart(lead, lead.size());
      itemLead = lead.substr(lead.take_front(lastLine).rtrim("\r\n").size());
    }
  }

  /// `place` is the written node that `text` stands in place of, if any.
  void add(StringRef text, const Node *place, StringRef printedLead) {
    bool wasFirst = place == written.begin();
    bool wasItem = place && !wasFirst && (place - 1)->isComma();
    if (result.empty())
      result += written.empty() ? printedLead : written.front().lead;
    else if (afterComma)
      result += wasItem ? place->lead : itemLead;
    else if (place && !wasFirst && !wasItem)
      result += place->lead;
    else
      result += printedLead;
    result += text;
    afterComma = text == ",";
  }

  std::string result;

private:
  Nodes written;
  StringRef itemLead = " ";
  bool afterComma = false;
};

class Merger {
public:
  explicit Merger(const MergeStyle &style) : style(style) {}
  std::string merge(Nodes written, Nodes before, Nodes after) const;

private:
  std::string mergeNode(const Node &written, const Node &before,
                        const Node &after) const;
  void mergeGap(Nodes written, Nodes before, Nodes after, Sequence &out) const;

  const MergeStyle &style;
};

std::string Merger::mergeNode(const Node &written, const Node &before,
                              const Node &after) const {
  bool renew = style.renewMaps && written.text.contains("affine_map");
  if (before.hash == after.hash && !renew)
    return written.text.str();
  if (!written.isGroup())
    return style.respell(after.text);
  std::string contents =
      written.first.is("{")
          ? merge(written.children,
                  inWrittenOrder(before.children, written.children),
                  inWrittenOrder(after.children, written.children))
          : merge(written.children, before.children, after.children);
  return (written.first.text + contents + written.close).str();
}

void Merger::mergeGap(Nodes written, Nodes before, Nodes after,
                      Sequence &out) const {
  bool unchanged = hashOf(before) == hashOf(after);
  if (unchanged || before.empty())
    for (const Node &node : written)
      out.add((node.text + node.location).str(), &node, " ");
  if (unchanged)
    return;
  // `-> f32` is printed as `-> (f32)`.
  if (written.size() == 1 && before.size() == 1 && after.size() == 1 &&
      !written[0].isGroup() && before[0].first.is("(") &&
      after[0].first.is("(") && after[0].children.size() == 1)
    after = after[0].children;
  for (const Node &node : after) {
    bool replaces =
        &node == after.begin() && !before.empty() && !written.empty();
    out.add(style.respell(node.text), replaces ? written.begin() : nullptr,
            node.lead);
  }
}

std::string Merger::merge(Nodes written, Nodes before, Nodes after) const {
  std::vector<const Node *> inWritten = align(before, written),
                            inAfter = align(before, after);
  Sequence out(written);
  const Node *w = written.begin(), *b = before.begin(), *a = after.begin();
  for (auto [anchor, asWritten, asAfter] :
       llvm::zip(before, inWritten, inAfter)) {
    if (!asWritten || !asAfter)
      continue;
    mergeGap({w, asWritten}, {b, &anchor}, {a, asAfter}, out);
    out.add(mergeNode(*asWritten, anchor, *asAfter) + asWritten->location.str(),
            asWritten, asAfter->lead);
    w = asWritten + 1, b = &anchor + 1, a = asAfter + 1;
  }
  mergeGap({w, written.end()}, {b, before.end()}, {a, after.end()}, out);
  return std::move(out.result);
}

} // namespace

std::string mergeChange(StringRef written, StringRef before, StringRef after,
                        const MergeStyle &style) {
  // Generated code has nothing of its own to keep.
  if (written == before && !hasLineBreak(written) &&
      style.respell(written) == written)
    return style.respell(after);
  StringRef location = trailingLocation(written);
  return Merger(style).merge(parseNodes(written.drop_back(location.size())),
                             parseNodes(before), parseNodes(after)) +
         location.str();
}

StringRef trailingLocation(StringRef text) {
  if (!text.ends_with(")") || !text.contains("loc"))
    return "";
  std::vector<Node> nodes = parseNodes(text);
  return nodes.empty() ? "" : nodes.back().location;
}

} // namespace mlir::assist
