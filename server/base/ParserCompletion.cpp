#include "server/base/ParserCompletion.h"
#include "server/base/Markup.h"
#include "server/base/StockText.h"
#include "transforms/editing/OpReference.h"
#include "transforms/reading/Surroundings.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::assist {

static Json itemsOf(const Reply &reply) {
  const Json &items =
      reply.result.is_array() ? reply.result : lookup(reply.result, "items");
  return items.is_array() ? items : Json::array();
}

/// What the server offers after `text`, as a document of its own.
static Json offersAfter(Backend &server, StringRef text) {
  const std::string uri = "file:///mlir-assist/completion.mlir";
  std::string safe = StockText(text).withoutLocations();
  // It gains a line break if it ends in a quote.
  if (!hasLineBreak(text.take_back()) && safe.ends_with('\n'))
    safe.pop_back();
  Position end{StringRef(safe).count('\n'),
               safe.size() - lineStart(safe, safe.size())};
  server.parse(uri, safe + "\n");
  return itemsOf(
      server.call("textDocument/completion", PositionParams{{uri}, end}));
}

/// The text that an item puts in place of what was typed.
static std::string textOf(const Json &item, const CompletionSite &site) {
  if (site.sigil != "%" && site.sigil != "^")
    for (const char *path : {"textEdit/newText", "insertText"})
      if (const Json &text = lookup(item, path); text.is_string())
        return text;
  return item.at("label");
}

static Json offersAt(const ParserCompletion &completion) {
  const auto &[file, site, server, askDocument] = completion;
  if (!askDocument && !site.dialectPrefix.empty() &&
      !file.source.knows(site.dialectPrefix.drop_back()))
    return Json::array();
  if (site.sigil.empty() && !site.dialectPrefix.empty())
    return offersAfter(server, site.dialectPrefix);
  OpAtHand hand = opAtHand(file.source.tree(), site.parserOffset);
  // The parser offers this value wherever it expects one.
  std::string opening = hand.opening + "\n%_ = \"_.value\"() : () -> i1\n";
  const SyntaxChunk &chunk =
      *file.source.tree().placeAt(site.parserOffset).chunk;
  auto offersWith = [&](StringRef code) {
    return offersAfter(
        server, aliasesUsedBy({opening, code}, file.source.text(), chunk) +
                    opening + code.str());
  };
  Json items = askDocument ? itemsOf(askDocument(site.parserOffset))
                           : offersWith(hand.text);
  if (items.empty() && site.mayBeOp)
    items = offersWith("");
  if (items.empty() && site.mayBeOp)
    items = offersAfter(server, "");
  // What an unknown op expects is not known.
  if (items.empty() && (site.sigil == "#" || site.sigil == "!"))
    items = offersAfter(
        server, (site.sigil + "_ = " + site.sigil + site.dialectPrefix).str());
  return items;
}

void ParserCompletion::addTo(CompletionList &list) const {
  constexpr int kKeyword = 14;
  llvm::SmallSetVector<char, 4> expected;
  for (Json &item : offersAt(*this)) {
    std::string text = textOf(item, site);
    // After a sigil, the parser offers names without it.
    if ((site.sigil == "#" || site.sigil == "!") && site.dialectPrefix.empty())
      item["label"] = text = site.sigil.str() + text;
    // Such a keyword would go on with the op before.
    if (text.empty() || (site.mustBeOp && lookup(item, "kind") == kKeyword) ||
        (site.dialectPrefix.empty() &&
         !StringRef(text).starts_with(site.sigil)))
      continue;
    if (site.sigil.empty() && StringRef("%#!").contains(text.front()))
      expected.insert(text.front());
    if (!askDocument &&
        (text.front() == '%' || lookup(item, "detail") == "alias"))
      continue;

    Json documentation =
        restateMarkup(item["documentation"], file.client.markdownCompletion);
    for (const char *key : {"commitCharacters", "documentation", "insertText"})
      item.erase(key);
    if (!documentation.is_null())
      item["documentation"] = std::move(documentation);
    if (auto op = findUpstreamOp(site.dialectPrefix.str() + text);
        op && !op->summary.empty())
      item["detail"] = op->summary;
    list.add(std::move(item), text);
  }
  for (char sigil : expected)
    if (!site.mustBeOp)
      list.add(sigil == '%' ? valuesAt(file.source, site.typed.begin)
                            : aliasesAt(file.source, site.typed.begin, sigil));
}

} // namespace mlir::assist
