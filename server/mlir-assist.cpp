#include "mlir/IR/DialectRegistry.h"
#include "server/Main.h"
#include "transforms/actions/Engine.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  mlir::assist::registerUpstreamDialects(registry);
  return mlir::assist::assistMain(argc, argv, registry);
}
