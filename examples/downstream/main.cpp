// mlir-assist with the toy dialect and an action of its own. It has the same
// command line, and an editor starts it in place of mlir-assist.

#include "server/Main.h"
#include "ExpandSquare.h"
#include "Toy.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  // The built-in actions create upstream ops, and use the interfaces that the
  // extensions attach.
  mlir::registerAllDialects(registry);
  mlir::registerAllExtensions(registry);
  registry.insert<toy::ToyDialect>();

  const mlir::assist::Action expandSquare = toy::expandSquareAction();
  return mlir::assist::assistMain(argc, argv, registry, {&expandSquare});
}
