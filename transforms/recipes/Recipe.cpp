#include "transforms/recipes/Recipe.h"
#include "transforms/actions/Engine.h"
#include "transforms/reading/ContextPool.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

using llvm::Error;
using llvm::Expected;
using nlohmann::json;

namespace mlir::assist {

/// Says where in the recipe `error` is, if there is one.
static Error under(const Twine &place, Error error) {
  if (!error)
    return error;
  return badRequest("{0}: {1}", place.str(), toString(std::move(error)));
}

namespace {
/// A key that an object may have, and the values that it takes.
struct Key {
  const char *name;
  const char *expected;
  bool (*accepts)(const json &);
  bool required = false;
};
} // namespace

static bool isString(const json &value) { return value.is_string(); }
static bool isBoolean(const json &value) { return value.is_boolean(); }
static bool isCount(const json &value) {
  return value.is_number_integer() && value >= 1;
}
static bool isOpList(const json &value) {
  return value.is_string() ||
         (value.is_array() && !value.empty() && llvm::all_of(value, isString));
}
static bool isIdentifier(const json &value) {
  return value.is_string() && value != "" &&
         llvm::all_of(value.get<std::string>(), [](char c) {
           return llvm::isAlnum(c) || c == '_' || c == '-';
         });
}

static constexpr Key kRecipeKeys[] = {
    {"steps", "a list", [](const json &value) { return value.is_array(); },
     true},
    {"comment", "a string", isString},
    {"$schema", "a string", isString}};

static constexpr Key kStepKeys[] = {
    {"action", "a string", isString, true},
    {"at", "a selector or the name of a handle",
     [](const json &value) { return value.is_object() || value.is_string(); },
     true},
    {"options", "an object",
     [](const json &value) { return value.is_object(); }},
    {"as", "a name of letters, digits, _ and -", isIdentifier},
    {"optional", "true or false", isBoolean},
    {"span", "an integer of at least 1", isCount},
    {"on", "a string", isString},
    {"repeat", "true or false", isBoolean},
    {"comment", "a string", isString}};

static constexpr Key kSelectorKeys[] = {
    {"op", "an op's name or a list of them", isOpList},
    {"in", "a string", isString},
    {"name", "a string", isString},
    {"line", "an integer of at least 1", isCount},
    {"chunk", "an integer of at least 1", isCount},
    {"nth", "an integer of at least 1", isCount},
    {"innermost", "true or false", isBoolean}};

static Error checkKeys(const json &object, ArrayRef<Key> keys) {
  if (!object.is_object())
    return badRequest("expected an object with \"{0}\", not {1}",
                      keys.front().name, quote(object));
  std::vector<std::string> names;
  for (const Key &key : keys)
    names.push_back(key.name);
  for (const auto &entry : object.items())
    if (!llvm::is_contained(names, entry.key()))
      return badRequest("unknown key {0}{1}", quote(entry.key()),
                        suggestSpelling(entry.key(), names));
  for (const Key &key : keys) {
    auto value = object.find(key.name);
    if (value == object.end() && key.required)
      return badRequest("\"{0}\" is missing", key.name);
    if (value != object.end() && !key.accepts(*value))
      return badRequest("\"{0}\" must be {1}, not {2}", key.name, key.expected,
                        quote(*value));
  }
  return Error::success();
}

/// `declared` may end in N, as `loopN` does.
static bool isMember(StringRef declared, StringRef member) {
  unsigned number = 0;
  if (!declared.consume_back("N"))
    return declared == member;
  return member.consume_front(declared) && !member.getAsInteger(10, number) &&
         member == std::to_string(number);
}

/// A later step's `as` hides an earlier one's.
static Expected<HandleName> findHandle(const std::string &spelling,
                                       ArrayRef<Step> earlier) {
  auto [base, member] = StringRef(spelling).split('.');
  std::vector<std::string> valid;
  std::set<StringRef> seen;
  for (size_t index = earlier.size(); index-- > 0;) {
    const Step &step = earlier[index];
    if (step.as.empty() || !seen.insert(step.as).second)
      continue;
    if (!step.action) {
      if (step.as == spelling)
        return HandleName{index, "", spelling};
      valid.push_back(step.as);
      continue;
    }
    for (StringRef declared : step.action->handles) {
      if (step.as == base && isMember(declared, member))
        return HandleName{index, member.str(), spelling};
      bool isNumbered = declared.consume_back("N");
      valid.push_back(step.as + "." + declared.str() + (isNumbered ? "0" : ""));
    }
  }
  return badRequest("no earlier step has a handle {0}{1}", quote(spelling),
                    suggestSpelling(spelling, valid));
}

static Error parseScope(const std::string &in, ArrayRef<Step> earlier,
                        Selector &selector) {
  if (StringRef symbol = in; symbol.consume_front("@")) {
    if (symbol.size() > 1 && symbol.front() == '"' && symbol.back() == '"')
      symbol = symbol.drop_front().drop_back();
    selector.symbol = symbol;
    return Error::success();
  }
  if (Error error = findHandle(in, earlier).moveInto(selector.within))
    return badRequest("\"in\": {0}; a function is written {1}",
                      toString(std::move(error)), quote("@" + in));
  return Error::success();
}

static Error parseSelector(const json &at, ArrayRef<Step> earlier,
                           Selector &selector) {
  if (at.is_string())
    return findHandle(at, earlier).moveInto(selector.handle);
  if (Error error = checkKeys(at, kSelectorKeys))
    return error;
  // A string iterates as itself.
  for (const json &op : at.value("op", json::array()))
    selector.ops.push_back(op);
  auto read = [&]<typename T>(const char *key, std::optional<T> &field) {
    if (at.contains(key))
      field = at[key].get<T>();
  };
  read("name", selector.name);
  read("line", selector.line);
  read("chunk", selector.chunk);
  read("nth", selector.nth);
  selector.innermost = at.value("innermost", false);
  if (selector.name && !selector.name->starts_with('%'))
    return badRequest("\"name\" must start with % (did you mean {0}?)",
                      quote("%" + *selector.name));
  return at.contains("in") ? parseScope(at["in"], earlier, selector)
                           : Error::success();
}

static Expected<const Action *> findAction(const Engine &engine,
                                           const std::string &id) {
  std::vector<std::string> ids{"select"};
  for (const Action *action : engine.actions()) {
    if (action->id == id)
      return action;
    ids.push_back(action->id);
  }
  if (id == "select")
    return nullptr;
  return badRequest("unknown action {0}{1}", quote(id),
                    suggestSpelling(id, ids));
}

/// An op of a dialect that is not loaded may have any name.
static Error checkOpName(ContextPool &contexts, const std::string &name) {
  StringRef prefix = StringRef(name).split('.').first;
  if (prefix.size() == name.size() || !contexts.knows(prefix))
    return Error::success();
  std::shared_ptr<MLIRContext> context =
      contexts.lendFor("", ContextPool::Rewriting);
  if (context->getOrLoadDialect(prefix)->allowsUnknownOperations() ||
      context->isOperationRegistered(name))
    return Error::success();
  std::vector<std::string> valid;
  for (RegisteredOperationName op : context->getRegisteredOperations())
    if (op.getDialectNamespace() == prefix)
      valid.emplace_back(op.getStringRef());
  return badRequest("\"op\": the dialect {0} has no op {1}{2}", prefix,
                    quote(name), suggestSpelling(name, valid));
}

static Error parseStep(Engine &engine, const json &given,
                       ArrayRef<Step> earlier, Step &step) {
  if (Error error = checkKeys(given, kStepKeys))
    return error;
  if (Error error = findAction(engine, given["action"]).moveInto(step.action))
    return under("\"action\"", std::move(error));
  ArrayRef<OptionSpec> specs;
  if (step.action)
    specs = step.action->options;
  if (Error error = Options::check(specs, given.value("options", json()))
                        .moveInto(step.options))
    return under("\"options\"", std::move(error));
  step.spelling =
      given["at"].dump(-1, ' ', false, json::error_handler_t::replace);
  step.as = given.value("as", "");
  step.optional = given.value("optional", false);
  step.repeat = given.value("repeat", false);
  step.span = given.value("span", step.span);
  if (step.span > 1 && !(step.action && step.action->takesSelection))
    return badRequest("\"span\": {0} works on one op", step.id());
  step.on = given.value("on", "");
  if (!step.on.empty() && !(step.action && step.action->respells))
    return badRequest("\"on\": {0} works on a whole op", step.id());
  if (!step.action && step.as.empty())
    return badRequest("\"as\" is missing, and select does nothing else");
  if (step.repeat && !step.optional)
    return badRequest("\"repeat\" needs \"optional\": true, since the last "
                      "round finds nothing to do");
  if (Error error = parseSelector(given["at"], earlier, step.at))
    return under("\"at\"", std::move(error));
  for (const std::string &op : step.at.ops)
    if (Error error = checkOpName(engine.contexts(), op))
      return under("\"at\"", std::move(error));
  return Error::success();
}

/// A recipe in the place of a step adds its own steps.
static Error addSteps(Engine &engine, const json &recipe,
                      std::vector<Step> &steps) {
  size_t start = steps.size();
  if (Error error = checkKeys(recipe, kRecipeKeys))
    return under(start ? "the recipe after step " + std::to_string(start)
                       : "recipe",
                 std::move(error));
  for (const json &given : recipe["steps"]) {
    if (given.contains("steps")) {
      if (Error error = addSteps(engine, given, steps))
        return error;
      continue;
    }
    Step step;
    step.recipeStart = start;
    if (Error error = parseStep(engine, given, steps, step))
      return under("step " + Twine(steps.size() + 1), std::move(error));
    steps.push_back(std::move(step));
  }
  return Error::success();
}

Expected<std::vector<Step>> parseRecipe(Engine &engine, const json &recipe) {
  std::vector<Step> steps;
  if (Error error = addSteps(engine, recipe, steps))
    return error;
  return steps;
}

} // namespace mlir::assist
