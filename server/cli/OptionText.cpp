#include "server/cli/OptionText.h"
#include "transforms/support/Failure.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace mlir::assist {

static Json typeOf(const Json &catalogue, StringRef action, StringRef name) {
  for (const Json &entry : catalogue)
    if (entry["id"] == action.str())
      for (const Json &option : entry["options"])
        if (option["name"] == name.str())
          return option["type"];
  return nullptr;
}

static Json parseValue(const Json &type, StringRef text) {
  if (type == "string" || type == "choice")
    return text.str();
  bool needsBrackets = type == "integer-list" && !text.starts_with('[');
  Json value = Json::parse(needsBrackets ? "[" + text.str() + "]" : text.str(),
                           nullptr, /*allow_exceptions=*/false);
  return value.is_discarded() ? Json(text.str()) : value;
}

llvm::Expected<Json> parseOptions(const Json &catalogue, StringRef action,
                                  llvm::ArrayRef<std::string> words) {
  Json options = Json::object();
  for (StringRef word : words) {
    auto [name, value] = word.split('=');
    if (name.empty() || name == word)
      return badRequest("expected KEY=VALUE, but got '{0}'", word);
    if (options.contains(name.str()))
      return badRequest("option '{0}' is given twice", name);
    options[name.str()] = parseValue(typeOf(catalogue, action, name), value);
  }
  return options;
}

std::string formatOptions(const Json &options) {
  std::string words;
  for (const auto &[name, value] : options.items()) {
    std::string text =
        value.is_string() ? value.get<std::string>() : value.dump();
    words += " " + name + "=" +
             (value.is_array() ? text.substr(1, text.size() - 2) : text);
  }
  return words;
}

} // namespace mlir::assist
