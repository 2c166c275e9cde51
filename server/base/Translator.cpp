#include "server/base/Translator.h"
#include "server/protocol/Uri.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace mlir::assist {
namespace {

/// LSP spells positions, URIs and edits alike in every message, so one walk
/// serves all methods.
struct Walk {
  void visit(Json &value) const;

  llvm::function_ref<bool(const std::string &)> isOurs;
  const std::string &newUri;
  llvm::function_ref<Position(Position)> convert;
  StringRef lineBreak;
};

void Walk::visit(Json &value) const {
  if (value.is_object()) {
    if (value.contains("character")) {
      value = convert(value);
      return;
    }
    if (auto uri = value.find("uri"); uri != value.end()) {
      if (!isOurs(*uri))
        return;
      *uri = newUri;
    }
    if (auto text = value.find("newText"); text != value.end()) {
      llvm::SmallVector<StringRef> lines;
      StringRef(text->get_ref<std::string &>()).split(lines, '\n');
      *text = llvm::join(lines, lineBreak);
    }
    if (auto changes = value.find("changes"); changes != value.end()) {
      Json renamed = Json::object();
      for (auto &[uri, edits] : changes->items())
        renamed[isOurs(uri) ? newUri : uri] = std::move(edits);
      *changes = std::move(renamed);
    }
  }
  if (value.is_structured())
    for (Json &element : value)
      visit(element);
}

} // namespace

void Translator::toStock(Json &value) const {
  PositionMap bytes{client.text, client.lines, Encoding::Utf8};
  Walk{[&](const std::string &uri) { return uri == clientUri; }, stockUri,
       [&](Position position) {
         return stock.toStock(bytes.toPosition(client.toOffset(position)));
       },
       "\n"}
      .visit(value);
}

void Translator::toClient(Json &value) const {
  PositionMap bytes{client.text, client.lines, Encoding::Utf8};
  // The stock server escapes URIs in its own way.
  std::string path = filePath(stockUri);
  Walk{[&](const std::string &uri) {
         return uri == stockUri || filePath(uri) == path;
       },
       clientUri,
       [&](Position position) {
         return client.toPosition(bytes.toOffset(stock.toOriginal(position)));
       },
       lineBreakAt(client.text, 0)}
      .visit(value);
}

} // namespace mlir::assist
