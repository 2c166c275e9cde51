#include "tests/random/Attempts.h"
#include "transforms/actions/Action.h"
#include "transforms/actions/Engine.h"

using nlohmann::json;

namespace mlir::assist {

static json randomValue(const OptionSpec &option, const json &preset,
                        Random &random) {
  int64_t least = option.minimum.value_or(0);
  switch (option.type) {
  case OptionSpec::Integer:
    return least + random.pick({0, 0, 1, 1, 2, 3, 5});
  case OptionSpec::Boolean:
    return random.oneIn(2);
  case OptionSpec::Choice:
    return random.pick(option.choices);
  case OptionSpec::String:
    return nullptr;
  case OptionSpec::IntegerList:
    break;
  }
  std::vector<int64_t> list(preset.is_array() && !preset.empty() &&
                                    !random.oneIn(4)
                                ? preset.size()
                                : random.between(1, 3));
  for (auto [i, value] : llvm::enumerate(list))
    value = option.name == "sizes"
                ? std::max(least, random.pick<int64_t>({0, 1, 1, 2, 3, 4, 8}))
                : i;
  random.shuffle(list);
  if (option.name == "results")
    list.resize(random.between(1, list.size()));
  return list;
}

/// What `// action:` and `// <- here` ask for, as in tests/cases.
static std::optional<MenuEntry> markedEntry(Engine &engine, StringRef text) {
  size_t mark = text.find("// <- here");
  auto [id, options] =
      text.split("// action: ").second.split('\n').first.split(' ');
  auto action = llvm::expectedToOptional(engine.findAction(id));
  if (mark == StringRef::npos || !action ||
      (*action)->exactness == Exactness::Upstream)
    return std::nullopt;
  return MenuEntry{
      .action = id.str(),
      .options = options.empty() ? json::object() : json::parse(options),
      .target = text.find_first_not_of(" \t", text.rfind('\n', mark) + 1)};
}

/// What a menu offers only for long loops, or for code of a certain look.
static void addUnlistedLoopAttempts(std::vector<Attempt> &attempts,
                                    ArrayRef<MenuEntry> atLoops, StringRef text,
                                    Random &random) {
  auto add = [&](const char *action, json options, size_t target) {
    attempts.push_back(
        {{.action = action, .options = std::move(options), .target = target},
         /*offered=*/false});
  };
  size_t loop =
      atLoops[random.oneIn(2) ? 0 : random.between(0, atLoops.size() - 1)]
          .target;
  json sizes = json::array();
  for (int count = random.pick({1, 2, 2, 2, 3}); count--;)
    sizes.push_back(random.pick({0, 1, 2, 2, 3, 4}));
  add("tile-loops", {{"sizes", sizes}, {"assume-no-alias", random.oneIn(2)}},
      loop);
  if (random.oneIn(2))
    add("peel", {{"front", true}}, loop);
  if (random.oneIn(4))
    add("raise-to-linalg", json::object(), loop);
  size_t op = loop;
  for (int lines = random.between(2, 8); lines-- && op != StringRef::npos;)
    op = text.find_first_not_of(" \t\r\n", text.find('\n', op));
  if (op != StringRef::npos)
    add("split-loop", {{"assume-no-alias", random.oneIn(2)}}, op);
}

/// A menu offers these only for ops that are larger than the random ones.
static void addBlockingAttempts(ArrayRef<MenuEntry> linalgOps,
                                std::vector<Attempt> &attempts,
                                Random &random) {
  if (linalgOps.empty())
    return;
  auto sizes = [&] {
    std::vector<int64_t> list(random.pick({1, 2, 2, 3, 3, 4}));
    for (int64_t &size : list)
      size = random.pick({0, 0, 1, 2, 2, 3, 4});
    return list;
  };
  auto add = [&](const char *action, json options) {
    size_t target = linalgOps[random.between(0, linalgOps.size() - 1)].target;
    attempts.push_back(
        {{.action = action, .options = std::move(options), .target = target},
         /*offered=*/false});
  };
  add("pad", {{"multiples", sizes()}});
  json pack = {{"sizes", sizes()}}, split = {{"factor", random.between(2, 4)}};
  if (random.oneIn(2))
    pack["operands"] = {random.between(0, 2)};
  if (random.oneIn(3))
    split["dimension"] = random.between(0, 3);
  add("pack", pack);
  add("split-reduction", split);
}

/// From the op of one of `entries` to that of a later one.
static Attempt selectionAmong(ArrayRef<MenuEntry> entries, Random &random) {
  int64_t last = entries.size() - 1, first = random.between(0, last);
  MenuEntry entry = entries[first];
  entry.end = entries[std::min(last, first + random.pick({1, 2, 3, 5, 10, 40}))]
                  .target +
              1;
  return {entry, /*offered=*/false};
}

std::vector<Attempt> chooseAttempts(Engine &engine, Document &document,
                                    ArrayRef<std::string> actions,
                                    Random &random) {
  std::map<std::string, std::vector<MenuEntry>> entriesByAction;
  for (MenuEntry &entry : document.allEntries(/*withRefactorings=*/true))
    entriesByAction[entry.action].push_back(std::move(entry));

  std::vector<Attempt> attempts;
  for (auto &[id, entries] : entriesByAction) {
    MenuEntry entry = random.pick(entries);
    for (int i = 0; i < 2 && entry.refusal; ++i)
      entry = random.pick(entries);
    attempts.push_back({entry, /*offered=*/!entry.refusal});
    if (llvm::cantFail(engine.findAction(id))->takesSelection)
      for (int i = 0; i < 2; ++i)
        attempts.push_back(selectionAmong(entries, random));

    entry = random.pick(entries);
    json preset = entry.options;
    for (const OptionSpec &option :
         llvm::cantFail(engine.findAction(id))->options)
      if (json value = randomValue(
              option, entry.options.value(option.name, json()), random);
          !value.is_null() && (option.name == "sizes" || random.oneIn(2)))
        entry.options[option.name] = value;
    if (entry.options != preset || entry.target != attempts.back().entry.target)
      attempts.push_back(
          {entry, /*offered=*/entry.options == preset && !entry.refusal});

    // Without a preset to tell their number, most sizes are a bad request.
    if (entry.options.contains("sizes") && !preset.contains("sizes")) {
      entry.options["sizes"] = json::array();
      for (int loops = 1; loops <= 3; ++loops) {
        entry.options["sizes"].push_back(random.pick({2, 3, 4, 4, 5, 8}));
        attempts.push_back({entry, /*offered=*/false});
      }
    }
  }

  addBlockingAttempts(entriesByAction["vectorize"], attempts, random);
  StringRef text = document.text();
  if (auto loops = entriesByAction.find("unroll");
      loops != entriesByAction.end())
    addUnlistedLoopAttempts(attempts, loops->second, text, random);
  if (std::optional<MenuEntry> marked = markedEntry(engine, text))
    attempts.push_back({*marked, /*offered=*/false});
  if (!actions.empty() || random.oneIn(2))
    attempts.push_back({{.action = "run-pass",
                         .options = json::object(),
                         .target = text.find("@kernel")},
                        /*offered=*/false});

  llvm::erase_if(attempts, [&](const Attempt &attempt) {
    return !actions.empty() &&
           !llvm::is_contained(actions, attempt.entry.action);
  });
  random.shuffle(attempts);
  return attempts;
}

} // namespace mlir::assist
