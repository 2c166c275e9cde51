// A function made ready to compile, in a module with all that it reaches.

#ifndef MLIR_ASSIST_TRANSFORMS_EXECUTION_KERNEL_H
#define MLIR_ASSIST_TRANSFORMS_EXECUTION_KERNEL_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "transforms/execution/FunctionPairs.h"
#include "transforms/execution/Values.h"

namespace mlir::assist {

/// The function's name in its module. Every symbol is renamed, so that none
/// stands for one of the C library.
constexpr char kEntryName[] = "assist.entry";

/// An argument, or a global that the function can write.
struct Variable {
  /// As the user wrote it: "%n", "@state".
  std::string name;
  ValueType type;
  /// For a global, its name in the module.
  std::string symbol = "";
};

struct Signature {
  /// The arguments, and then the globals.
  const Variable &variable(size_t index) const {
    return index < arguments.size() ? arguments[index]
                                    : globals[index - arguments.size()];
  }
  size_t variableCount() const { return arguments.size() + globals.size(); }

  std::vector<Variable> arguments, globals;
  std::vector<ValueType> results;
  std::string text;
};

struct Kernel {
  /// Refuses code that is not valid, has a type that cannot be passed, or could
  /// do anything but compute. It takes along `globals`, even if it does not use
  /// them, so that a lost store shows.
  static llvm::Expected<Kernel> parse(MLIRContext &context,
                                      const FunctionSource &source,
                                      ArrayRef<Variable> globals = {});

  /// The location of each op is its line in the file.
  OwningOpRef<ModuleOp> module;
  Signature signature;
};

/// The line that `op` came from, or 0.
unsigned lineOf(Operation *op);

/// Whether this argument of a function is marked `llvm.noalias`.
bool isNoAlias(BlockArgument argument);

} // namespace mlir::assist

#endif
