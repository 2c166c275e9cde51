#include "transforms/syntax/Directives.h"
#include "transforms/syntax/Lexer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::assist {
namespace {

constexpr std::pair<Directive::Kind, StringRef> kSuffixes[] = {
    {Directive::Next, "-NEXT"},   {Directive::Same, "-SAME"},
    {Directive::Not, "-NOT"},     {Directive::Dag, "-DAG"},
    {Directive::Label, "-LABEL"}, {Directive::Empty, "-EMPTY"}};

TextRange rangeOf(StringRef text, StringRef part) {
  size_t begin = part.data() - text.data();
  return {begin, begin + part.size()};
}

void addOnce(std::vector<std::string> &names, StringRef name) {
  if (!name.empty() && !llvm::is_contained(names, name))
    names.push_back(name.str());
}

std::vector<std::string> listedIn(const RunCommand &command,
                                  ArrayRef<StringRef> flags) {
  std::vector<std::string> names;
  for (StringRef flag : flags)
    for (StringRef list : command.valuesOf(flag))
      for (StringRef name : llvm::split(list, ','))
        addOnce(names, name);
  return names;
}

/// Takes `:` or `{LITERAL}:`.
bool takeTagEnd(StringRef &rest, Directive &directive) {
  if (!rest.consume_front("{"))
    return rest.consume_front(":");
  do {
    rest = rest.ltrim();
    if (!rest.consume_front("LITERAL"))
      return false;
    rest = rest.ltrim();
  } while (rest.consume_front(","));
  directive.isLiteral = true;
  return rest.consume_front("}:");
}

/// Takes what follows a check prefix, up to its colon.
bool takeSuffix(StringRef &rest, Directive &directive) {
  bool isMisspelt = rest.consume_front("_");
  if (!isMisspelt && !rest.consume_front("-"))
    return takeTagEnd(rest, directive);
  auto reject = [&] {
    directive.kind = Directive::Invalid;
    rest = rest.drop_while(isPrefixChar);
    rest.consume_front(":");
    return true;
  };
  if (rest.consume_front("COUNT-")) {
    if (rest.consumeInteger(10, directive.count) || directive.count == 0 ||
        !(rest.starts_with(":") || rest.starts_with("{")))
      return reject();
  } else {
    for (StringRef both :
         {"DAG-NOT:", "NOT-DAG:", "NEXT-NOT:", "NOT-NEXT:", "SAME-NOT:",
          "NOT-SAME:", "EMPTY-NOT:", "NOT-EMPTY:"})
      if (rest.starts_with(both))
        return reject();
    const auto *suffix = llvm::find_if(kSuffixes, [&](const auto &suffix) {
      return rest.consume_front(suffix.second.drop_front());
    });
    if (suffix == std::end(kSuffixes))
      return false;
    directive.kind = suffix->first;
  }
  if (isMisspelt)
    directive.kind = Directive::Invalid;
  return takeTagEnd(rest, directive);
}

size_t longestAtStart(StringRef text, ArrayRef<std::string> prefixes) {
  size_t longest = 0;
  for (const std::string &prefix : prefixes)
    if (prefix.size() > longest && text.starts_with(prefix))
      longest = prefix.size();
  return longest;
}

/// Where the `]]` is that closes a substitution. Its regex may hold brackets.
size_t substitutionEnd(StringRef text) {
  for (size_t at = 0, depth = 0; at < text.size(); ++at) {
    if (depth == 0 && text[at] == ']')
      return text.substr(at).starts_with("]]") ? at : StringRef::npos;
    depth += (text[at] == '[') - (text[at] == ']');
    at += text[at] == '\\';
  }
  return StringRef::npos;
}

bool isNameChar(char c) { return llvm::isAlnum(c) || c == '_'; }

/// Reads `%x,NAME:expression`, of which each part may be missing.
void readNumeric(StringRef text, StringRef body, PatternBlock &block) {
  block.isNumeric = true;
  if (size_t comma = body.find(','); comma < body.find('('))
    body = body.drop_front(comma + 1);
  size_t colon = body.find(':');
  StringRef defined = body.take_front(colon).trim();
  if (colon != StringRef::npos && !isVariableName(defined)) {
    block.isMalformed = true;
    return;
  }
  StringRef rest = colon == StringRef::npos ? body : body.substr(colon + 1);
  while (!rest.empty()) {
    size_t sigil = rest.front() == '$' || rest.front() == '@';
    StringRef word = rest.take_front(std::max<size_t>(
        1, sigil + rest.substr(sigil).take_while(isNameChar).size()));
    rest = rest.drop_front(word.size());
    if (isVariableName(word) && !rest.ltrim().starts_with("("))
      block.variables.push_back({rangeOf(text, word)});
  }
  if (colon != StringRef::npos)
    block.variables.push_back({rangeOf(text, defined), true});
}

void readSubstitution(StringRef text, StringRef body, PatternBlock &block) {
  if (body.consume_front("#"))
    return readNumeric(text, body, block);
  StringRef name = body.take_front(body.find(':'));
  bool defines = name.size() < body.size();
  if (!isVariableName(name)) {
    block.isMalformed = defines || !name.starts_with("@LINE");
    return;
  }
  block.variables.push_back({rangeOf(text, name), defines});
  if (defines)
    block.regex = rangeOf(text, body.drop_front(name.size() + 1));
}

} // namespace

std::optional<CheckRun> checkRunOf(const RunCommand &command) {
  // Projects have it as `%FileCheck`, `filecheck` and `FileCheck-18` too.
  if (!command.program().contains_insensitive("filecheck"))
    return std::nullopt;
  CheckRun run;
  if (auto checks = listedIn(command, {"check-prefix", "check-prefixes"});
      !checks.empty())
    run.prefixes.checks = std::move(checks);
  if (auto comments = listedIn(command, {"comment-prefixes"});
      !comments.empty())
    run.prefixes.comments = std::move(comments);
  for (StringRef word : command.words) {
    if (!word.consume_front("-D") && !word.consume_front("--D"))
      continue;
    StringRef name = word.split('=').first.ltrim('#');
    addOnce(run.defined, name.substr(name.find(',') + 1).trim());
  }
  run.scopesVariables =
      command.hasFlag("enable-var-scope") &&
      llvm::none_of(command.words, [](StringRef word) {
        return word.ends_with("-enable-var-scope=0") ||
               word.ends_with_insensitive("-enable-var-scope=false");
      });
  run.readsThisFile = llvm::is_contained(command.words, "%s");
  run.line = command.line;
  return run;
}

std::vector<CheckRun> checkRunsIn(StringRef text) {
  std::vector<CheckRun> runs;
  for (const RunCommand &command : runCommandsIn(text))
    if (std::optional<CheckRun> run = checkRunOf(command))
      runs.push_back(std::move(*run));
  return runs;
}

Prefixes prefixesOf(ArrayRef<CheckRun> runs) {
  if (runs.empty())
    return {};
  Prefixes all{{}, {}};
  for (const CheckRun &run : runs) {
    for (StringRef prefix : run.prefixes.checks)
      addOnce(all.checks, prefix);
    for (StringRef prefix : run.prefixes.comments)
      addOnce(all.comments, prefix);
  }
  return all;
}

std::optional<Directive> directiveOn(StringRef text, size_t lineBegin,
                                     const Prefixes &prefixes) {
  StringRef line = text.slice(lineBegin, lineEnd(text, lineBegin));
  for (StringRef word = line; !(word = word.drop_until(isPrefixChar)).empty();
       word = word.drop_while(isPrefixChar)) {
    size_t check = longestAtStart(word, prefixes.checks),
           comment = longestAtStart(word, prefixes.comments);
    if (check == 0 && comment == 0)
      continue;
    Directive directive;
    StringRef rest = word.drop_front(std::max(check, comment));
    if (comment > check)
      directive.kind = Directive::Comment;
    if (comment > check ? !rest.consume_front(":")
                        : !takeSuffix(rest, directive))
      continue;
    directive.tag = rangeOf(text, word.drop_back(rest.size()));
    directive.prefix = rangeOf(text, word.take_front(std::max(check, comment)));
    directive.pattern = rangeOf(text, rest.ltrim(" \t").rtrim(" \t"));
    size_t slashes = line.drop_back(word.size()).find("//");
    directive.comment =
        rangeOf(text, slashes == StringRef::npos ? word : line.substr(slashes));
    return directive;
  }
  return std::nullopt;
}

std::vector<Directive> directivesIn(StringRef text, const Prefixes &prefixes) {
  std::vector<Directive> directives;
  for (size_t at = 0; at < text.size(); at = lineEnd(text, at) + 1)
    if (std::optional<Directive> directive = directiveOn(text, at, prefixes);
        directive && directive->kind != Directive::Comment)
      directives.push_back(*directive);
  return directives;
}

StringRef suffixOf(Directive::Kind kind) {
  for (auto [other, suffix] : kSuffixes)
    if (other == kind)
      return suffix;
  return "";
}

SmallVector<PatternBlock> blocksOf(StringRef text, const Directive &directive) {
  SmallVector<PatternBlock> blocks;
  if (directive.isLiteral || directive.kind == Directive::Comment)
    return blocks;
  for (StringRef rest = directive.pattern.in(text); !rest.empty();) {
    // Of three or more brackets, the last two open the substitution.
    bool substitutes = rest.starts_with("[[") && !rest.starts_with("[[[");
    if (!substitutes && !rest.starts_with("{{")) {
      rest = rest.drop_front();
      continue;
    }
    StringRef body = rest.drop_front(2);
    size_t end = substitutes ? substitutionEnd(body) : body.find("}}");
    body = body.take_front(end);
    PatternBlock &block = blocks.emplace_back();
    block.range = rangeOf(text, rest.take_front(body.size() + 4));
    block.isSubstitution = substitutes;
    if (end == StringRef::npos)
      block.isMalformed = true;
    else if (substitutes)
      readSubstitution(text, body, block);
    else
      block.regex = rangeOf(text, body);
    // What follows may still have variables.
    if (block.isMalformed)
      block.range.end = block.range.begin + 2;
    rest = rest.drop_front(block.range.size());
  }
  return blocks;
}

bool isKeyword(StringRef word, const Prefixes &prefixes) {
  // lit finds these in the middle of a word too.
  for (StringRef keyword :
       {"RUN", "XFAIL", "REQUIRES", "UNSUPPORTED", "DEFINE", "ALLOW_RETRIES"})
    if (word.ends_with(keyword))
      return true;
  return directiveOn((word + ":").str(), 0, prefixes).has_value();
}

bool isVariableName(StringRef name) {
  name.consume_front("$");
  return !name.empty() && !llvm::isDigit(name.front()) &&
         llvm::all_of(name, isNameChar);
}

SmallVector<Tag, 1> tagsIn(StringRef comment) {
  SmallVector<Tag, 1> tags;
  for (size_t colon = comment.find(':'); colon != StringRef::npos;
       colon = comment.find(':', colon + 1)) {
    StringRef head = comment.take_front(colon);
    // A modifier, such as `{LITERAL}`.
    if (head.ends_with('}'))
      head = head.rsplit('{').first;
    bool hasSuffix = false;
    StringRef word = head.take_back(
        llvm::find_if_not(llvm::reverse(head), isPrefixChar) - head.rbegin());
    bool opensComment = head.ltrim("/ \t") == word;
    StringRef counted = word.rtrim("0123456789");
    if (counted.consume_back("-COUNT-"))
      word = counted, hasSuffix = true;
    for (auto [kind, suffix] : kSuffixes)
      hasSuffix |= word.consume_back(suffix);
    if (!word.empty())
      tags.push_back({word, hasSuffix, opensComment});
  }
  return tags;
}

Prefixes likelyPrefixes(StringRef document, StringRef code) {
  static constexpr StringRef kProse[] = {"todo", "fixme", "note", "nb",
                                         "xxx",  "hack",  "http", "https"};
  llvm::StringSet<> likely{"CHECK"}, seen;
  // Not only in RUN lines: a DEFINE line may hold the command.
  while (!(document = document.split("-check-prefix").second).empty()) {
    document.consume_front("es");
    StringRef list = document.ltrim("= \t\"'").take_while(
        [](char c) { return isPrefixChar(c) || c == ','; });
    likely.insert_range(llvm::split(list, ','));
  }
  for (StringRef comment : commentsIn(code)) {
    for (auto [prefix, hasSuffix, opensComment] : tagsIn(comment)) {
      StringRef start = prefix.take_while(llvm::isAlpha);
      bool isCapitals = !start.empty() && llvm::all_of(start, llvm::isUpper);
      if (hasSuffix ||
          (opensComment && !llvm::is_contained(kProse, prefix.lower()) &&
           (isCapitals || !seen.insert(prefix).second)))
        likely.insert(prefix);
    }
  }
  likely.erase("");
  return {{likely.keys().begin(), likely.keys().end()}};
}

} // namespace mlir::assist
