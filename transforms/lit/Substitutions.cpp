#include "transforms/lit/Substitutions.h"
#include "transforms/lit/Conditions.h"
#include "transforms/support/Failure.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using llvm::Expected;

namespace mlir::assist {

Substitutions::Substitutions(StringRef file, StringRef folder,
                             StringRef temporaryFolder,
                             std::vector<std::string> features)
    : features(std::move(features)) {
  std::string name = llvm::sys::path::filename(file).str();
  builtIn = {{"%%", "%"},
             {"%{pathsep}", ":"},
             {"%basename_t", name},
             {"%{s:basename}", name},
             {"%{t:stem}", name},
             {"%{fs-src-root}", "/"},
             {"%{fs-tmp-root}", "/"},
             {"%{fs-sep}", "/"}};
  Table paths = {{"s", file.str()},
                 {"S", folder.str()},
                 {"p", folder.str()},
                 {"t", (temporaryFolder + "/" + name + ".tmp").str()},
                 {"T", temporaryFolder.str()}};
  for (const auto &[letter, path] : paths) {
    for (const std::string &spelling :
         {"%" + letter, "%/" + letter, "%{" + letter + ":real}",
          "%{/" + letter + ":real}", "%{/" + letter + ":regex_replacement}"})
      builtIn.emplace_back(spelling, path);
    builtIn.emplace_back("%:" + letter, path.substr(1));
  }
}

static Expected<std::pair<std::string, std::string>>
readDefinition(StringRef definition) {
  SmallVector<StringRef> parts;
  if (!llvm::Regex(R"(^(%\{[_a-zA-Z][-_:0-9a-zA-Z]*\})[[:space:]]*=(.*)$)")
           .match(definition.trim(), &parts))
    return badRequest("a definition has the form {0}", "'%{name} = value'");
  return std::pair(parts[1].str(), parts[2].trim().str());
}

llvm::Error Substitutions::define(StringRef definition) {
  auto entry = readDefinition(definition);
  if (!entry)
    return entry.takeError();
  if (isBuiltIn(entry->first) ||
      llvm::is_contained(llvm::make_first_range(defined), entry->first))
    return badRequest("{0} is already defined; use REDEFINE", entry->first);
  defined.insert(defined.begin(), *entry);
  return llvm::Error::success();
}

llvm::Error Substitutions::redefine(StringRef definition) {
  auto entry = readDefinition(definition);
  if (!entry)
    return entry.takeError();
  auto found =
      std::ranges::find(defined, entry->first, &Table::value_type::first);
  if (found == defined.end())
    return badRequest("{0} is not defined; use DEFINE", entry->first);
  *found = *entry;
  return llvm::Error::success();
}

/// Takes the text up to the `%}` that ends a branch, or to the end at depth 0.
static Expected<std::string> chooseBranches(StringRef &rest,
                                            ArrayRef<std::string> features,
                                            unsigned depth) {
  constexpr unsigned kDeepest = 100;
  if (depth > kDeepest)
    return badRequest("%if nests more than {0} deep", kDeepest);
  std::string result;
  while (!rest.empty()) {
    if (depth && rest.consume_front("%}"))
      return result;
    if (!rest.consume_front("%if ")) {
      size_t size = rest.starts_with("%%") ? 2 : 1;
      result += rest.take_front(size);
      rest = rest.drop_front(size);
      continue;
    }
    StringRef condition;
    std::tie(condition, rest) = rest.split("%{");
    Expected<bool> holds = evaluateCondition(condition, features);
    if (!holds)
      return holds.takeError();
    std::string then, otherwise;
    if (llvm::Error error =
            chooseBranches(rest, features, depth + 1).moveInto(then))
      return error;
    if (StringRef after = rest.ltrim();
        after.consume_front("%else") &&
        (after = after.ltrim()).consume_front("%{")) {
      rest = after;
      if (llvm::Error error =
              chooseBranches(rest, features, depth + 1).moveInto(otherwise))
        return error;
    }
    result += *holds ? then : otherwise;
  }
  if (depth)
    return badRequest("a branch of %if has no closing {0}", "'%}'");
  return result;
}

constexpr size_t kLongestCommand = 1 << 20;

/// In one pass, so that no value is taken for a name. `%%` starts no name. It
/// stops past the longest command.
static std::string
replaceAll(StringRef text,
           ArrayRef<std::pair<std::string, std::string>> table) {
  std::string result;
  while (!text.empty() && result.size() <= kLongestCommand) {
    const auto *entry =
        text.front() != '%' ? table.end() : llvm::find_if(table, [&](auto &it) {
          return text.starts_with(it.first);
        });
    size_t size = entry != table.end()     ? entry->first.size()
                  : text.starts_with("%%") ? 2
                                           : 1;
    result +=
        entry != table.end() ? StringRef(entry->second) : text.take_front(size);
    text = text.drop_front(size);
  }
  return result;
}

Expected<std::string> Substitutions::expandDefined(StringRef command) const {
  constexpr unsigned kMostRounds = 100;
  std::string current = command.str();
  for (unsigned round = 0;
       round < kMostRounds && current.size() <= kLongestCommand; ++round) {
    StringRef rest = current;
    Expected<std::string> chosen = chooseBranches(rest, features, 0);
    if (!chosen)
      return chosen.takeError();
    std::string next = replaceAll(*chosen, defined);
    if (next == current)
      return current;
    current = std::move(next);
  }
  return badRequest("the substitutions of this command do not end within {0} "
                    "rounds and 1 MiB",
                    kMostRounds);
}

std::string Substitutions::expandBuiltIn(StringRef command) const {
  std::string result = replaceAll(command, builtIn);
  static const llvm::Regex readFile(R"(%\{readfile:([^}]*)\})");
  while (readFile.match(result))
    result = readFile.sub(R"($(cat \1))", result);
  return result;
}

bool Substitutions::isBuiltIn(StringRef name) const {
  return name.starts_with("%{readfile:") ||
         llvm::is_contained(llvm::make_first_range(builtIn), name);
}

} // namespace mlir::assist
