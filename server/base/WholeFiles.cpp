#include "server/base/WholeFiles.h"
#include "server/base/Translator.h"
#include "server/protocol/Uri.h"
#include "transforms/syntax/Brackets.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::assist {

/// A file keeps its name, which goes into bytecode. The stock server drops
/// other schemes, so those documents get a made-up one.
std::string WholeFiles::chooseStockUri(const std::string &uri) {
  std::string path = filePath(uri);
  auto hasPath = [&](const Copy &copy) {
    return filePath(copy.stockUri) == path;
  };
  if (!path.empty() && llvm::none_of(llvm::make_second_range(copies), hasPath))
    return uri;
  return llvm::formatv("file:///mlir-assist/document-{0}.mlir", ++aliases);
}

void WholeFiles::close(const std::string &uri) {
  if (auto copy = copies.extract(uri))
    server.close(copy.mapped().stockUri);
}

void WholeFiles::forgetParses() {
  for (Copy &copy : llvm::make_second_range(copies))
    copy.stock.reset();
}

void WholeFiles::forgetParse(const std::string &uri) {
  if (auto found = copies.find(uri); found != copies.end())
    found->second.stock.reset();
}

/// A text with locations takes two parses. The server cannot ignore them, and
/// an error on an op that has one would be misplaced, or crash the server.
const WholeFiles::Copy &WholeFiles::parse(const OpenText &file) {
  Copy &copy = copies[file.uri];
  if (copy.stockUri.empty())
    copy.stockUri = chooseStockUri(file.uri);
  if (copy.stock)
    return copy;
  StockText &stock = copy.stock.emplace(file.source.text());
  copy.diagnostics = server.parse(copy.stockUri, stock.withoutLocations());
  // Go to definition and bytecode need the locations.
  if (copy.diagnostics.empty() && !stock.locations.empty())
    copy.diagnostics = server.parse(copy.stockUri, stock.text);
  stock.text = std::string();
  return copy;
}

Json WholeFiles::diagnostics(const OpenText &file) {
  const Copy &copy = parse(file);
  Json diagnostics = copy.diagnostics;
  Translator{file.positions(), *copy.stock, file.uri, copy.stockUri}.toClient(
      diagnostics);
  for (size_t offset : copy.stock->tooDeep)
    diagnostics.push_back(LspDiagnostic{
        file.positions().toRange({offset, offset + 1}), LspDiagnostic::Error,
        llvm::formatv("brackets nest deeper than the limit of {0}, so this "
                      "chunk is not checked",
                      kMaxBracketDepth)});
  return diagnostics;
}

Reply WholeFiles::call(const OpenText &file, StringRef method, Json params) {
  const Copy &copy = parse(file);
  Translator translator{file.positions(), *copy.stock, file.uri, copy.stockUri};
  translator.toStock(params);
  Reply reply = server.call(method, std::move(params));
  translator.toClient(reply.result);
  return reply;
}

} // namespace mlir::assist
