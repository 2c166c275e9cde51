#include "transforms/tracing/Naming.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

namespace mlir::assist {

std::string FreshNames::like(StringRef name) {
  std::string stem = name.rtrim("0123456789").str();
  // The 4 of `%c4` and the 32 of `%c4_i32` are no counters.
  bool isCounted = name.front() != '%' || stem == "%" || stem == "%arg" ||
                   stem.back() == '_';
  if (!isCounted)
    stem = name.str() + '_';
  for (unsigned &number = nextNumber[stem];;)
    if (std::string fresh = stem + std::to_string(++number);
        taken.insert(fresh).second)
      return fresh;
}

namespace {

using Id = OpGraph::Id;
using Definition = OpGraph::Definition;

bool overlap(TextRange a, TextRange b) {
  return a.begin < b.end && b.begin < a.end;
}

class Namer {
public:
  Namer(const OpGraph &before, const OpGraph &after, const Matching &matching);

  void addEdits(std::vector<TextEdit> &edits) const;

private:
  /// Where a name is in use, and where its partner was.
  struct Claim {
    TextRange now, was;
  };
  bool claim(StringRef name, const LocalName &holder, const LocalName *partner);
  void carry(Id definition);
  void invent(Id definition);

  const OpGraph &before, &after;
  const Matching &matching;
  /// For each definition: one name, or one for each of its values.
  std::vector<SmallVector<std::string, 1>> names;
  /// By name and, since each region has its own labels, by a label's region.
  /// Then by where they end.
  std::map<std::pair<StringRef, size_t>, std::map<size_t, Claim>> claims;
  DenseSet<StringRef> oldNames, undefinedNames;
  FreshNames fresh;
};

/// Sibling regions may use one name. So may an isolated region and the code
/// around it, which shows in their having done so before.
bool Namer::claim(StringRef name, const LocalName &holder,
                  const LocalName *partner) {
  auto extentOf = [](const LocalName &it) {
    return it.role == LocalName::Label       ? it.scope
           : it.role == LocalName::Parameter ? it.node->range
                                             : it.visibleRange();
  };
  if (undefinedNames.contains(name))
    return false;
  Claim mine{extentOf(holder), partner ? extentOf(*partner) : TextRange()};
  auto &others =
      claims[{name, holder.role == LocalName::Label ? holder.scope.begin : 0}];
  auto next = others.upper_bound(mine.now.begin);
  if (next != others.end() && overlap(next->second.now, mine.now))
    return overlap(next->second.was, mine.was);
  others.emplace(mine.now.end, mine);
  return true;
}

void Namer::carry(Id id) {
  const Definition &now = after.definitions[id];
  SmallVector<const Definition *, 1> partners;
  for (unsigned number = 0; number < now.count; ++number) {
    Id value = matching.values.ofAfter[now.firstValue + number];
    if (value == OpGraph::kNone)
      return;
    partners.push_back(&before.definitions[before.values[value].definition]);
  }
  // The printer makes `%0:2` of the user's `%min, %max`.
  if (partners.front()->count == now.count)
    partners.truncate(1);
  else if (llvm::any_of(partners, [](auto *it) { return it->count > 1; }))
    return;
  if (llvm::all_of(partners, [&](const Definition *was) {
        return claim(was->name->token.text, *now.name, was->name);
      }))
    for (const Definition *was : partners)
      names[id].push_back(was->name->token.text.str());
}

void Namer::invent(Id id) {
  const LocalName &holder = *after.definitions[id].name;
  StringRef own = holder.token.text;
  // A result that took a lost one's name would hide the change in its users.
  bool isFree = (holder.role != LocalName::Result || !oldNames.contains(own)) &&
                claim(own, holder, nullptr);
  names[id].push_back(isFree ? own.str() : fresh.like(own));
}

Namer::Namer(const OpGraph &before, const OpGraph &after,
             const Matching &matching)
    : before(before), after(after), matching(matching),
      names(after.definitions.size()) {
  for (const OpGraph *graph : {&before, &after})
    for (const LocalName &name : graph->scopes.names())
      fresh.reserve(name.token.group());
  for (const Definition &definition : before.definitions)
    oldNames.insert(definition.name->token.text);
  for (const OpGraph::Use &use : after.uses)
    if (use.value == OpGraph::kNone)
      undefinedNames.insert(use.token.group());
  for (Id id = 0; id < names.size(); ++id)
    carry(id);
  for (Id id = 0; id < names.size(); ++id)
    if (names[id].empty())
      invent(id);
}

void Namer::addEdits(std::vector<TextEdit> &edits) const {
  auto replace = [&](size_t begin, StringRef old, std::string text) {
    if (old != text)
      edits.push_back({{begin, begin + old.size()}, std::move(text)});
  };
  for (auto [definition, chosen] : llvm::zip(after.definitions, names)) {
    Token token = definition.name->token;
    const SyntaxNode &op = *definition.name->node;
    StringRef written = op.text().substr(token.begin - op.range.begin);
    Token last = lexAt(written, 0);
    if (chosen.size() > 1)
      last = lexAt(written, lexAt(written, last.end()).end());
    replace(token.begin, written.take_front(last.end()),
            llvm::join(chosen, ", "));
  }
  for (auto [token, value] : after.uses) {
    if (value == OpGraph::kNone)
      continue;
    Id id = after.values[value].definition;
    if (names[id].size() == 1)
      replace(token.begin, token.group(), names[id].front());
    else
      replace(token.begin, token.text,
              names[id][value - after.definitions[id].firstValue]);
  }
}

} // namespace

void carryNames(const OpGraph &before, const OpGraph &after,
                const Matching &matching, std::vector<TextEdit> &edits) {
  Namer(before, after, matching).addEdits(edits);
}

} // namespace mlir::assist
