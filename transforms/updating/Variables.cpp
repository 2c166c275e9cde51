#include "transforms/updating/Variables.h"
#include "transforms/syntax/NumberedNames.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include <map>

namespace mlir::assist {
namespace {

/// `LHS_TILE` for `lhs.tile` and `lhsTile`.
std::string capitalized(StringRef name) {
  std::string result;
  if (name.consume_front("c-"))
    result = "CM";
  for (auto [i, c] : llvm::enumerate(name)) {
    if (i > 0 && llvm::isUpper(c) && llvm::isLower(name[i - 1]))
      result += '_';
    result += llvm::isAlnum(c) ? llvm::toUpper(c) : '_';
  }
  return isVariableName(result) ? result : "V" + result;
}

std::string roleOfResult(const SyntaxNode &op) {
  StringRef mnemonic = mnemonicOf(op.opName());
  SmallVector<Token, 16> head = op.head();
  if (mnemonic == "call")
    for (Token token : head)
      if (token.kind == Token::Symbol)
        return capitalized(token.unquoted());
  if (mnemonic == "constant") {
    const Token *number = llvm::find_if(head, [](Token token) {
      return token.kind == Token::Word && !token.isName();
    });
    if (number == head.end() || !isNumber(number->text))
      return "CST";
    bool isNegative = number != head.begin() && number[-1].is("-");
    return ((isNegative ? "CM" : "C") + number->text).str();
  }
  if (mnemonic == "unrealized_conversion_cast")
    return "CAST";
  if (mnemonic == "getelementptr")
    return "GEP";
  // The overload in `torch.aten.add.Tensor` says less than the word before it.
  StringRef outer = op.opName().rsplit('.').first;
  if (outer.contains('.') && !mnemonic.empty() && llvm::isUpper(mnemonic[0]))
    return capitalized(mnemonicOf(outer));
  return capitalized(mnemonic);
}

std::string roleOfArgument(const LocalName &argument) {
  const SyntaxNode &op = *argument.node;
  if (op.kind == SyntaxNode::Label)
    return "ARG";
  StringRef keyword;
  for (Token token : op.head())
    if (token.isName() && token.begin < argument.token.begin)
      keyword = token.text;
  if (keyword.empty() && llvm::is_contained({"for", "forall", "parallel"},
                                            mnemonicOf(op.opName())))
    return "IV";
  if (keyword == "iter_args" || mnemonicOf(op.opName()) == "while")
    return "ITER";
  return keyword == "shared_outs" ? "OUT" : "ARG";
}

struct Variable {
  SmallVector<const LocalName *, 2> places;
  const LocalName *definition = nullptr;
  /// The user's name for it, if it has one.
  std::string given;
};

/// For a value that has no name of the user's.
std::string roleOf(const Variable &variable, const SyntaxNode *function) {
  Token token = variable.places.front()->token;
  StringRef printed = token.group().drop_front();
  if (token.kind == Token::Label)
    return capitalized(printed);
  if (!isNumbered(printed)) {
    // The printer tells `%cst_3` from `%cst` by a counter, which soon changes.
    auto [stem, counter] = printed.rsplit('_');
    return capitalized(isNumber(counter) ? stem : printed);
  }
  if (!variable.definition)
    return "VAL";
  const SyntaxNode &node = *variable.definition->node;
  if (variable.definition->role == LocalName::Result)
    return roleOfResult(node);
  bool isParameter = function && printed.starts_with("arg") &&
                     (&node == function || (node.kind == SyntaxNode::Label &&
                                            node.parent == function));
  return isParameter ? capitalized(printed)
                     : roleOfArgument(*variable.definition);
}

/// An alias's value, whatever it calls the dimensions and symbols of a map.
std::string meaningOf(const SyntaxNode &alias) {
  SmallVector<Token, 16> head = alias.head();
  bool isAffine = head.size() > 1 && head[1].text.starts_with("affine_");
  bool declares = isAffine;
  llvm::StringMap<size_t> declared;
  std::string meaning;
  for (auto [i, token] : llvm::enumerate(head)) {
    declares &= !token.is("->") && !token.is(":");
    if (declares && i > 1 && token.isName())
      declared.try_emplace(token.text, declared.size());
    auto found = declared.find(token.text);
    meaning += found == declared.end() ? token.text.str()
                                       : "%" + llvm::utostr(found->second);
  }
  return meaning;
}

} // namespace

std::string freeName(StringRef stem, const Prefixes &prefixes,
                     function_ref<bool(StringRef)> isTaken) {
  std::string name = stem.str();
  for (size_t count = 1; isTaken(name) || isKeyword(name, prefixes); ++count)
    name = (stem + "_" + Twine(count)).str();
  return name;
}

std::string aliasVariableName(const SyntaxNode &alias,
                              const SyntaxChunk &source) {
  std::string meaning = meaningOf(alias);
  auto same = llvm::find_if(source.aliases, [&](const SyntaxNode *written) {
    return meaningOf(*written) == meaning;
  });
  const SyntaxNode &named = same == source.aliases.end() ? alias : **same;
  return "$" + capitalized(named.name().text.drop_front());
}

DenseMap<size_t, VariableUse>
nameLocalVariables(const Scopes &scopes, ArrayRef<const SyntaxNode *> functions,
                   const Counterparts &counterparts, const Prefixes &prefixes) {
  auto labelsBefore = [&](const LocalName *name) -> size_t {
    return llvm::partition_point(functions,
                                 [&](const SyntaxNode *function) {
                                   return function->range.begin <=
                                          name->token.begin;
                                 }) -
           functions.begin();
  };

  // All places of a variable are spelled alike, so the checks hold even where
  // the scopes of an unknown op were misread.
  using Key = std::pair<size_t, StringRef>;
  llvm::MapVector<Key, Variable> variables;
  std::map<size_t, llvm::StringSet<>> givenNames;
  for (const LocalName &name : scopes.names()) {
    if (name.token.group().size() < 2)
      continue;
    Variable &variable =
        variables[{name.definition.value_or(SIZE_MAX / 2 + labelsBefore(&name)),
                   name.token.group()}];
    variable.places.push_back(&name);
    if (name.role == LocalName::Use)
      continue;
    variable.definition = &name;
    StringRef given = counterparts.names.lookup(name.token.begin).substr(1);
    if (!given.empty() && !isNumbered(given)) {
      variable.given = capitalized(given);
      givenNames[labelsBefore(&name)].insert(variable.given);
    }
  }

  DenseMap<size_t, VariableUse> uses;
  // A name is free again where its value has gone out of scope.
  llvm::StringMap<size_t> takenUpTo;
  for (auto &[key, variable] : variables) {
    const LocalName &first = *variable.places.front(),
                    &last = *variable.places.back();
    bool isLabel = first.token.kind == Token::Label;
    if (isLabel && variable.places.size() == 1)
      continue;
    size_t section = labelsBefore(&first);
    const SyntaxNode *function = section ? functions[section - 1] : nullptr;
    std::string stem = variable.given;
    if (stem.empty())
      stem = roleOf(variable, function);
    // With --enable-var-scope, only a global outlives a label. The other `$`
    // names are those of aliases.
    if (labelsBefore(&last) != section)
      stem = "$" + stem + "_VAL";
    std::string name = freeName(stem, prefixes, [&](StringRef name) {
      return takenUpTo.lookup(name) > first.token.begin ||
             (name != variable.given && givenNames[section].contains(name));
    });
    takenUpTo[name] =
        std::max(last.token.end(),
                 variable.definition ? variable.definition->scope.end : 0);
    for (const LocalName *place : variable.places)
      uses[place->token.begin].name = name;
    // `.+` would run on into the comment that lists a block's predecessors, or
    // take in a new parameter if no use tells.
    VariableUse &definition = uses[first.token.begin];
    definition.isUnusedParameter = &first == &last && first.node == function;
    if (StringRef spelling = key.second; isLabel)
      definition.regex = spelling.consume_front("^bb") && isNumber(spelling)
                             ? "bb[0-9]+"
                             : "[^:(, ]+";
    else
      definition.regex = definition.isUnusedParameter ? "[^ ]+" : ".+";
  }
  return uses;
}

} // namespace mlir::assist
