// What compiled code calls: checks, memory and a few helpers. Its state is
// global, so one function runs at a time.

#ifndef MLIR_ASSIST_TRANSFORMS_EXECUTION_RUNTIME_H
#define MLIR_ASSIST_TRANSFORMS_EXECUTION_RUNTIME_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/SmallVector.h"
#include <chrono>
#include <optional>
#include <string>

namespace mlir::assist {

/// `(i64 check + 256 * line, i64 a, i64 b, i64 c, i64 d) -> ()`.
constexpr char kCheckFunction[] = "assist.check";
/// `() -> i64`: the bits of a poison value.
constexpr char kPoisonFunction[] = "assist.poison";

/// `(void (*task)(void *, i64), void *shared, i64 count) -> ()`.
constexpr char kParallelFunction[] = "assist.parallel";

/// What new memory holds. Each input runs with both, and an element on which
/// the original's two runs differ is undefined. As integers and as floats of
/// any width, one is large and positive and the other large and negative.
/// Poison is the first, and in the second run 0, which no division gets past.
constexpr uint8_t kFills[] = {0x7B, 0xFA};

enum class Check : uint8_t {
  /// Offset, size, stride and the dimension's size.
  Slice,
  /// Two sizes that must be equal.
  Agree,
  /// Lower bound, upper bound, step and the counter's width.
  Loop,
  UnsignedLoop,
  Step,
  /// Whether a divisor is 0, and whether a quotient overflows.
  Division,
  /// One size of a new buffer.
  Size,
  Assertion,
  StoreToConstant,

  /// The course of a parallel loop.
  EnterParallel,
  NextIteration,
  LeaveParallel,

  /// One dimension of the view that follows: offset, size, stride, and the
  /// distance between the buffer's elements.
  Extent,
  /// A view of a tensor: which output of the innermost parallel loop it is.
  ReadOutput,
  WriteOutput,
  /// A view of a buffer: its address, its offset and an element's bytes.
  Read,
  Write,
  /// The same, for a view that must lie within its allocation.
  View,
  /// The same, and the operand's order. See `OperandWatcher`.
  ReadOperand,
  WrittenOperand,
  EndOfOperands,
};

/// Why a run did not finish.
struct Fault {
  enum Kind { OutOfBounds, Mismatch, TimeOut, Other };

  Kind kind = Other;
  /// The same for all faults of a sort: "out of bounds".
  std::string sort;
  std::string detail = "";
  unsigned line = 0;
  /// A size that was too small or did not match, and one that would have done.
  int64_t size = 0, wanted = 0;

  std::string describe() const;
};

namespace runtime {

using Seconds = std::chrono::duration<double>;

/// The symbols that compiled code may use, besides the C library's.
SmallVector<std::pair<StringRef, void *>> symbols();

/// Frees all memory of the last run. New memory is filled with `fill`, if set.
void reset(std::optional<uint8_t> fill);

/// Memory that lasts until `reset`. Null if there is none.
void *allocate(size_t bytes);

/// Frees what was allocated after the last `keepBlocks`, such as results.
void freeNewBlocks();
void keepBlocks();

/// How many threads `kParallelFunction` uses.
void setThreads(int64_t count);

/// Whether, since `reset`, compiled code has got new memory or poison.
bool usedFill();
/// Whether, since `reset`, an op's operands have overlapped.
bool operandsOverlapped();

/// Calls `code`, and abandons it on a failed check, a signal, or after `limit`
/// of CPU time. Nothing is unwound.
std::optional<Fault> guard(Seconds limit, function_ref<void()> code);

} // namespace runtime
} // namespace mlir::assist

#endif
