#include "server/base/Completion.h"
#include "server/base/Markup.h"
#include "server/base/StandInText.h"
#include "server/protocol/Types.h"
#include "transforms/editing/CompletionSite.h"

using llvm::StringRef;

namespace mlir::assist {

static Json itemsOf(const Reply &reply) {
  const Json &items =
      reply.result.is_array() ? reply.result : lookup(reply.result, "items");
  return items.is_array() ? items : Json::array();
}

/// What the server offers after `line`, as a document of its own. Names of
/// dialects and ops need no more, so no error elsewhere hides them.
static Reply askAfter(Backend &server, StringRef line) {
  const std::string uri = "file:///mlir-assist/completion.mlir";
  server.parse(uri, line.str() + "\n");
  Reply reply = server.call("textDocument/completion",
                            PositionParams{{uri}, {0, line.size()}});
  hideStandIns("textDocument/completion", reply.result, false);
  return reply;
}

/// The text that an item puts in place of what was typed.
static std::string textOf(const Json &item, const CompletionSite &site) {
  if (site.sigil.empty())
    for (const char *path : {"textEdit/newText", "insertText"})
      if (const Json &text = lookup(item, path); text.is_string())
        return text;
  return item.at("label");
}

Reply Completer::complete(Position cursor) const {
  constexpr int kKeyword = 14;
  auto list = [](Json items, bool isIncomplete) {
    return Reply::success(
        {{"isIncomplete", isIncomplete}, {"items", std::move(items)}});
  };
  std::optional<CompletionSite> site =
      findCompletionSite(positions.text, positions.toOffset(cursor));
  if (!site)
    return list(Json::array(), false);

  Reply reply = site->dialectPrefix.empty()
                    ? askDocument(site->parserOffset)
                    : askAfter(server, site->dialectPrefix);
  if (reply.error || reply.result.is_null())
    return reply;
  if (site->mayBeOp && site->dialectPrefix.empty() && itemsOf(reply).empty())
    reply = askAfter(server, "");

  Json items = Json::array();
  for (Json &item : itemsOf(reply)) {
    std::string text = textOf(item, *site);
    // Such a keyword would go on with the op before.
    if (!StringRef(text).starts_with(site->sigil) ||
        (site->mustBeOp && lookup(item, "kind") == kKeyword))
      continue;
    // Editors accept an item on Enter, which must end a finished line. They ask
    // again at each key if the list is incomplete.
    if (site->endsLine &&
        site->typed.in(positions.text) == item.value("label", ""))
      return list(Json::array(), true);
    item["textEdit"] = {{"range", positions.toRange(site->typed)},
                        {"newText", text}};
    Json documentation = restateMarkup(item["documentation"], takesMarkdown);
    for (const char *key : {"commitCharacters", "documentation", "insertText"})
      item.erase(key);
    if (!documentation.is_null())
      item["documentation"] = std::move(documentation);
    items.push_back(std::move(item));
  }
  return list(std::move(items), site->endsLine);
}

} // namespace mlir::assist
