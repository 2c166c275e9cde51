#include "server/texts/OpenText.h"
#include "mlir/IR/DialectRegistry.h"

namespace mlir::assist {

KnowsDialect dialectsOf(const Setup &setup) {
  return [&registry = setup.registry](StringRef dialect) {
    return dialect == "builtin" || registry.getDialectAllocator(dialect);
  };
}

OpenText::OpenText(const Setup &setup, const ClientOptions &client,
                   std::string uri)
    : client(client), uri(std::move(uri)), source(dialectsOf(setup)) {}

void OpenText::update(const TextUpdate &update) {
  source.replace(update.rangeIn(source.text()), update.text);
  version = update.version;
}

} // namespace mlir::assist
