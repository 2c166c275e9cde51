#include "transforms/actions/Options.h"
#include "transforms/support/Failure.h"
#include "llvm/ADT/StringExtras.h"

using nlohmann::json;

namespace mlir::assist {

json OptionSpec::describe() const {
  static constexpr const char *kTypeNames[] = {"integer", "integer-list",
                                               "boolean", "choice", "string"};
  json entry = {{"name", name},
                {"type", kTypeNames[type]},
                {"description", description},
                {"prompt", prompt},
                {"required", required}};
  if (!fallback.is_null())
    entry["default"] = fallback;
  if (minimum)
    entry["minimum"] = *minimum;
  if (!choices.empty())
    entry["choices"] = choices;
  if (completions)
    entry["completions"] = completions();
  return entry;
}

std::string quote(const json &value) {
  constexpr size_t kLongest = 60;
  std::string text = value.dump(-1, ' ', /*ensure_ascii=*/true,
                                json::error_handler_t::replace);
  return text.size() > kLongest ? text.substr(0, kLongest) + "..." : text;
}

std::string suggestSpelling(llvm::StringRef word,
                            llvm::ArrayRef<std::string> valid) {
  if (valid.empty())
    return " (there are none)";
  unsigned near = std::max<unsigned>(2, std::min<size_t>(word.size() / 2, 8));
  auto distance = [&](llvm::StringRef other) {
    return word.edit_distance_insensitive(other, true, near);
  };
  const std::string &best = *llvm::min_element(
      valid, [&](auto &a, auto &b) { return distance(a) < distance(b); });
  if (distance(best) <= near)
    return " (did you mean \"" + best + "\"?)";
  return " (expected one of: " + llvm::join(valid, ", ") + ")";
}

static llvm::Error checkValue(const OptionSpec &spec, const json &value) {
  auto fits = [&](const json &number) {
    return number.is_number_integer() &&
           (!number.is_number_unsigned() ||
            number.get<uint64_t>() <= INT64_MAX) &&
           number.get<int64_t>() >= spec.minimum.value_or(INT64_MIN);
  };
  auto expect = [&](bool valid, const std::string &what) {
    return valid ? llvm::Error::success()
                 : badRequest("option \"{0}\" must be {1}, not {2}", spec.name,
                              what, quote(value));
  };
  std::string range =
      spec.minimum ? " of at least " + std::to_string(*spec.minimum) : "";
  switch (spec.type) {
  case OptionSpec::Integer:
    return expect(fits(value), "an integer" + range);
  case OptionSpec::IntegerList:
    return expect(value.is_array() && llvm::all_of(value, fits),
                  "a list of integers" + range);
  case OptionSpec::Boolean:
    return expect(value.is_boolean(), "true or false");
  case OptionSpec::String:
    return expect(value.is_string(), "a string");
  case OptionSpec::Choice:
    if (!value.is_string())
      return expect(false, "one of " + llvm::join(spec.choices, ", "));
    if (llvm::is_contained(spec.choices, value.get<std::string>()))
      return llvm::Error::success();
    return badRequest("option \"{0}\" cannot be {1}{2}", spec.name,
                      quote(value),
                      suggestSpelling(value.get<std::string>(), spec.choices));
  }
  llvm_unreachable("unknown option type");
}

llvm::Expected<Options> Options::check(llvm::ArrayRef<OptionSpec> specs,
                                       const json &given) {
  if (!given.is_null() && !given.is_object())
    return badRequest("options must be an object, not {0}", quote(given));
  std::vector<std::string> names;
  for (const OptionSpec &spec : specs)
    names.push_back(spec.name);
  for (const auto &entry : given.items())
    if (!llvm::is_contained(names, entry.key()))
      return badRequest("unknown option {0}{1}", quote(entry.key()),
                        suggestSpelling(entry.key(), names));
  Options options;
  for (const OptionSpec &spec : specs) {
    if (given.contains(spec.name)) {
      if (llvm::Error error = checkValue(spec, given[spec.name]))
        return error;
      options.values[spec.name] = given[spec.name];
    } else if (spec.required) {
      return badRequest("option \"{0}\" is required", spec.name);
    } else if (!spec.fallback.is_null()) {
      options.values[spec.name] = spec.fallback;
    }
  }
  return options;
}

llvm::SmallVector<int64_t> Options::list(const char *name) const {
  return has(name) ? llvm::to_vector_of<int64_t>(
                         values.at(name).get<std::vector<int64_t>>())
                   : llvm::SmallVector<int64_t>();
}

} // namespace mlir::assist
