#include "transforms/editing/Fixes.h"
#include "transforms/editing/Candidates.h"
#include "transforms/editing/Description.h"
#include "transforms/editing/Entity.h"
#include "transforms/editing/OldSpellings.h"
#include "transforms/editing/OpReference.h"

namespace mlir::assist {

/// Several if they are equally alike.
static SmallVector<std::string> mostAlike(StringRef word,
                                          ArrayRef<std::string> names) {
  SmallVector<std::string> best;
  unsigned least = word.size();
  for (const std::string &name : names) {
    unsigned distance = word.edit_distance(name, true, least);
    // The sigil does not count as a likeness.
    bool isAlike =
        distance <= 1 || distance + 1 < std::max(word.size(), name.size());
    if (distance == 0 || !isAlike)
      continue;
    if (distance < least)
      best = {name}, least = distance;
    else if (distance == least && !best.empty())
      best.push_back(name);
  }
  return best;
}

std::string nearestName(const SourceText &source, Token token) {
  size_t at = token.begin;
  std::vector<Candidate> candidates =
      token.kind == Token::Value    ? valuesAt(source, at)
      : token.kind == Token::Label  ? labelsAt(source, at)
      : token.kind == Token::Symbol ? symbolsAt(source, at)
                                    : aliasesAt(source, at, token.text.front());
  bool hasNumber = token.kind == Token::Value && token.text.contains('#');
  std::vector<std::string> names;
  for (Candidate &candidate : candidates)
    names.push_back(hasNumber ? StringRef(candidate.text).split('#').first.str()
                              : std::move(candidate.text));
  auto best = mostAlike(hasNumber ? token.group() : token.text, names);
  return best.empty() ? "" : best.front();
}

static Fix replacement(TextRange range, const std::string &name) {
  return {"Change to " + name, {{range, name}}};
}

static void addNearestOp(const SyntaxNode &op, std::vector<Fix> &fixes) {
  std::string name = fullNameOf(op);
  Token token = op.name();
  size_t dialect = name.find('.') + 1;
  if (op.kind != SyntaxNode::Op || findUpstreamOp(name))
    return;
  std::vector<std::string> names;
  for (const OpReference &other : upstreamOps(name.substr(0, dialect)))
    names.push_back(other.name.drop_front(dialect - 1).str());
  constexpr size_t kMost = 3;
  auto best = mostAlike(name.substr(dialect - 1), names);
  size_t quote = token.kind == Token::String;
  for (const std::string &nearest : ArrayRef(best).take_front(kMost))
    fixes.push_back(replacement({token.begin + quote, token.end() - quote},
                                token.text.contains('.')
                                    ? name.substr(0, dialect - 1) + nearest
                                    : nearest.substr(1)));
}

std::vector<Fix> fixesAt(const SourceText &source, size_t offset) {
  const SyntaxNode &node = source.tree().nodeAt(offset);
  std::vector<Fix> fixes = updatesOf(source, node);
  if (fixes.empty())
    addNearestOp(node, fixes);

  // MLIR reports a missing symbol at the op's name, and other names in place.
  for (Token token : node.head()) {
    if (token.kind != Token::Symbol && token.begin != offset &&
        token.end() != offset)
      continue;
    std::optional<Entity> entity = entityAt(source, token.begin);
    // What the tree takes for a region's argument may be the use in question.
    if (!entity || entity->token.begin != token.begin ||
        (entity->definer &&
         (entity->kind != Entity::Value || entity->definer != &node ||
          entity->definition.begin != token.begin)))
      continue;
    if (std::string name = nearestName(source, token); !name.empty())
      fixes.push_back(replacement(entity->token.range(), name));
  }
  return fixes;
}

} // namespace mlir::assist
