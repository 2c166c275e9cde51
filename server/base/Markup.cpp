#include "server/base/Markup.h"
#include "server/protocol/Markdown.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace mlir::assist {

/// A line such as "Types: `f32`, `i1`" has code spans.
static std::string restateLine(StringRef line, bool asMarkdown) {
  auto [label, types] = line.split(": `");
  if ((label != "Type" && label != "Types") || !types.consume_back("`"))
    return asMarkdown ? escapeMarkdown(line) : line.str();
  llvm::SmallVector<StringRef> each;
  types.split(each, "`, `", label == "Type" ? 0 : -1);
  auto restate = [&](StringRef type) {
    return asMarkdown ? codeSpan(type) : type.str();
  };
  return label.str() + ": " + llvm::join(llvm::map_range(each, restate), ", ");
}

static std::string restateCode(StringRef language, StringRef code,
                               bool asMarkdown) {
  return asMarkdown ? codeBlock(language.take_while(llvm::isAlnum), code)
                    : code.str();
}

static std::string restateText(StringRef text, bool asMarkdown) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    auto [line, rest] = text.split('\n');
    // For an alias, the fence is on the line of its label, where it is none.
    auto [label, language] = line.split("```");
    size_t end = rest.rfind("\n```");
    if (line.contains("```") && (label.empty() || label == "Value: ") &&
        llvm::all_of(language, llvm::isAlnum) && end != StringRef::npos) {
      end = std::min(end, rest.find("\n```\n"));
      if (!label.empty())
        lines.push_back(label.rtrim().str());
      lines.push_back(restateCode(language, rest.take_front(end), asMarkdown));
      rest = rest.substr(end + strlen("\n```"));
      rest.consume_front("\n");
    } else {
      lines.push_back(restateLine(line, asMarkdown));
    }
    text = rest;
  }
  return llvm::join(lines, "\n");
}

static std::string restate(const Json &contents, bool asMarkdown) {
  auto restatePart = [&](const Json &part) {
    return restate(part, asMarkdown);
  };
  if (contents.is_array())
    return llvm::join(llvm::map_range(contents, restatePart), "\n\n");
  const Json &value =
      contents.is_object() ? lookup(contents, "value") : contents;
  if (!value.is_string())
    return "";
  const auto &text = value.get_ref<const std::string &>();
  if (const Json &language = lookup(contents, "language"); language.is_string())
    return restateCode(language.get<std::string>(), text, asMarkdown);
  return restateText(text, asMarkdown);
}

Json restateMarkup(const Json &contents, bool asMarkdown) {
  std::string text = restate(contents, asMarkdown);
  if (text.empty())
    return nullptr;
  return {{"kind", asMarkdown ? "markdown" : "plaintext"}, {"value", text}};
}

} // namespace mlir::assist
