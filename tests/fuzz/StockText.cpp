// The input is a document. The stock server's copy must have its lines, and
// nothing that the stock server crashes on.

#include "server/base/StockText.h"
#include "tests/fuzz/Targets.h"

using llvm::StringRef;

namespace mlir::assist {

void fuzzStockText(StringRef input) {
  StockText stock(input);
  LineIndex lines(input), stockLines(stock.text);
  require(!StringRef(stock.text).contains('\r'), "there is no CR");
  bool endsAString = stockLines.size() == lines.size() + 1 &&
                     stock.text.ends_with('\n') &&
                     input.substr(lineStart(input, input.size())).contains('"');
  require((stockLines.size() == lines.size() || endsAString) &&
              LineIndex(stock.withoutLocations()).size() == stockLines.size(),
          "the lines stay");

  for (size_t at = 0; (at = stock.text.find("// -----", at)) != StringRef::npos;
       ++at)
    require(StringRef(stock.text)
                .slice(lineStart(stock.text, at), at)
                .ltrim(" \t")
                .empty(),
            "a marker starts its line");

  // Errors are reported at tokens, such as these.
  PositionMap original{input, lines, Encoding::Utf8};
  for (size_t at = 0; (at = input.find('%', at)) != StringRef::npos; ++at) {
    Position there = stock.toStock(original.toPosition(at));
    require(!stock.tooDeep.empty() ||
                stock.text[stockLines.startOf(there.line) + there.character] ==
                    '%',
            "a position leads to the same character");
    require(lines.startOf(there.line) + stock.toOriginal(there).character == at,
            "a position leads back");
  }
}

} // namespace mlir::assist
