// A kernel compiled for this CPU, and how to call it.

#ifndef MLIR_ASSIST_TRANSFORMS_EXECUTION_EXECUTABLE_H
#define MLIR_ASSIST_TRANSFORMS_EXECUTION_EXECUTABLE_H

#include "transforms/execution/Input.h"
#include "transforms/execution/MachineCode.h"
#include "transforms/execution/Runtime.h"

namespace mlir::assist {

/// Whether a run stored to a memref argument or a global.
enum class Stored : uint8_t { Never, Perhaps, Surely };

class Executable {
public:
  static llvm::Expected<Executable> compile(Lowering &lowering,
                                            const Kernel &kernel, Build build,
                                            bool watchOperands = false);

  struct Outcome {
    std::optional<Fault> fault;
    /// The results, then the memref arguments, then the globals.
    std::vector<Array> outputs;
    /// As `Signature::variable` counts.
    SmallVector<Stored> stores;
    /// Whether the code had new memory or poison, so that the fill may show.
    bool usedFill = false;
    /// What the `OperandWatcher` found, if operands are watched.
    bool operandsOverlapped = false;
    runtime::Seconds time{};
  };

  /// Calls a checked build on copies of `arguments`, laid out as `input` says.
  /// New memory holds `fill`.
  Outcome run(const Input &input, ArrayRef<Array> arguments, uint8_t fill,
              runtime::Seconds limit);

  /// The same without outputs, and timed by `clock`.
  Outcome time(const Input &input, ArrayRef<Array> arguments, clockid_t clock,
               runtime::Seconds limit);

  /// Calls it on the same buffers for `duration`, and gives the least time.
  Outcome timeRepeatedly(const Input &input, ArrayRef<Array> arguments,
                         runtime::Seconds duration, runtime::Seconds limit);

private:
  class Call;
  struct Global {
    char *address;
    std::vector<char> initial;
  };

  Executable() = default;
  Outcome invoke(Call &call, clockid_t clock, runtime::Seconds limit);

  MachineCode code;
  Signature signature;
  void (*entry)(void **) = nullptr;
  std::vector<Global> globals;
  /// See `addStoreRecords`.
  MutableArrayRef<std::array<bool, 2>> storeRecords;
};

} // namespace mlir::assist

#endif
