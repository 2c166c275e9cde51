// A kernel compiled for this CPU, and how to call it.

#ifndef MLIR_ASSIST_TRANSFORMS_EXECUTION_EXECUTABLE_H
#define MLIR_ASSIST_TRANSFORMS_EXECUTION_EXECUTABLE_H

#include "transforms/execution/Kernel.h"
#include "transforms/execution/Lowering.h"
#include "transforms/execution/Runtime.h"

namespace mlir {
class ExecutionEngine;
} // namespace mlir

namespace mlir::assist {

class Executable {
public:
  static llvm::Expected<Executable> compile(const Kernel &kernel, Build build);
  Executable(Executable &&);
  ~Executable();

  struct Outcome {
    std::optional<Fault> fault;
    /// The results, then the memref arguments, then the globals.
    std::vector<Array> outputs;
    /// Whether the code had memory that it could read before writing.
    bool allocated = false;
    runtime::Seconds time{};
  };

  /// Calls a checked build on copies of `arguments`. New memory holds `fill`.
  Outcome run(ArrayRef<Array> arguments, uint8_t fill, runtime::Seconds limit);

  /// The same without outputs, and timed by `clock`.
  Outcome time(ArrayRef<Array> arguments, clockid_t clock,
               runtime::Seconds limit);

private:
  class Call;
  struct Global {
    char *address;
    std::vector<char> initial;
  };

  Executable(std::unique_ptr<ExecutionEngine> engine, Signature signature);
  Outcome invoke(Call &call, clockid_t clock, runtime::Seconds limit);

  std::unique_ptr<ExecutionEngine> engine;
  Signature signature;
  void (*entry)(void **) = nullptr;
  std::vector<Global> globals;
};

} // namespace mlir::assist

#endif
