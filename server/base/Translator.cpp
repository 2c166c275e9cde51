#include "server/base/Translator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/LSP/Protocol.h"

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

StringRef firstLineBreak(const PositionMap &map) {
  if (map.lines.size() == 1)
    return "\n";
  return map.text.slice(lineEnd(map.text, 0), map.lines.startOf(1));
}

} // namespace

std::string filePath(StringRef uri) {
  if (!uri.starts_with("file:"))
    return "";
  auto parsed = llvm::expectedToOptional(llvm::lsp::URIForFile::fromURI(uri));
  // It drops the slash before a drive letter, and then rejects the path.
  return parsed && parsed->file().starts_with('/') ? parsed->file().str() : "";
}

void Translator::toStock(Json &value) const {
  PositionMap bytes{client.text, client.lines, Encoding::Utf8};
  Walk{[&](const std::string &uri) { return uri == clientUri; }, stockUri,
       [&](Position position) {
         position = stock.toStock(bytes.toPosition(client.toOffset(position)));
         return standIns ? standIns->toEdited(position) : position;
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
         if (standIns)
           position = standIns->toOriginal(position);
         return client.toPosition(bytes.toOffset(stock.toOriginal(position)));
       },
       firstLineBreak(client)}
      .visit(value);
}

} // namespace mlir::assist
