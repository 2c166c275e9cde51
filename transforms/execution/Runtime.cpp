#include "transforms/execution/Runtime.h"
#include "transforms/execution/OperandWatcher.h"
#include "transforms/execution/RaceDetector.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/ThreadPool.h"
#include <atomic>
#include <csetjmp>
#include <csignal>
#include <cstring>
#include <sys/time.h>

using llvm::formatv;

namespace mlir::assist {

std::string Fault::describe() const {
  std::string text = sort;
  if (line)
    text += " at line " + std::to_string(line);
  return detail.empty() ? text : text + " (" + detail + ")";
}

namespace runtime {
namespace {

/// Follows each block, to catch the stray writes that no check covers.
constexpr llvm::StringLiteral kCanary = "mlir-assist: end of the block..";
/// No time limit is long enough for such a loop.
constexpr uint64_t kMaxTrips = uint64_t(1) << 36;
constexpr int kSignals[] = {SIGVTALRM, SIGSEGV, SIGBUS,
                            SIGFPE,    SIGILL,  SIGTRAP};
constexpr int kFailedCheck = -1;

struct State {
  llvm::DenseMap<void *, size_t> blocks;
  llvm::DenseSet<void *> kept;
  std::optional<uint8_t> fill;
  bool usedFill = false;
  /// The extents so far, and the position of their first element.
  Layout view;
  int64_t viewStart = 0;
  RaceDetector races;
  OperandWatcher operands;
  std::optional<Fault> fault;
} state;

sigjmp_buf escape;
volatile sig_atomic_t inRuntime = false;

int64_t threads = 1;
/// A task frees all that it allocates, and cannot be abandoned.
bool inTasks = false;

/// Runs a service for compiled code, which is abandoned if that sets a fault.
/// The timer may not interrupt it, since it may be inside malloc.
template <typename Service> void serve(Service service) {
  inRuntime = true;
  service();
  inRuntime = false;
  if (state.fault)
    siglongjmp(escape, kFailedCheck);
}

void onSignal(int signal) {
  // No thread can leave while the others run, so a fault ends the process.
  if (inTasks && signal != SIGVTALRM) {
    std::signal(signal, SIG_DFL);
    return;
  }
  if (signal != SIGVTALRM || !inRuntime)
    siglongjmp(escape, signal);
}

std::optional<Fault> checkSlice(int64_t offset, int64_t size, int64_t stride,
                                int64_t extent) {
  int64_t last = offset + uint64_t(size - 1) * stride;
  auto [low, high] = std::minmax(offset, last);
  if (size == 0 || (size > 0 && low >= 0 && high < extent))
    return std::nullopt;
  if (size < 0)
    return Fault{Fault::Other, "a negative size",
                 formatv("a slice of {0}", size)};
  std::string what = size == 1 ? formatv("index {0}", offset).str()
                               : formatv("{0} elements from {1}", size, offset);
  return Fault{low >= 0 ? Fault::OutOfBounds : Fault::Other,
               "out of bounds",
               formatv("{0} in a dimension of size {1}", what, extent),
               0,
               extent,
               high + 1};
}

std::optional<Fault> checkLoop(__int128 lower, __int128 upper, __int128 step,
                               __int128 largest) {
  if (step <= 0)
    return Fault{Fault::Other, "a step that is not positive"};
  if (upper <= lower)
    return std::nullopt;
  __int128 trips = (upper - lower + step - 1) / step;
  if (lower + trips * step > largest)
    return Fault{Fault::Other, "a loop counter that overflows"};
  if (trips > kMaxTrips)
    return Fault{Fault::Other, "an endless loop",
                 formatv("{0} iterations", uint64_t(trips))};
  return std::nullopt;
}

std::optional<Fault> checkAllocation(int64_t base, int64_t first,
                                     const Layout &view, int64_t width) {
  if (llvm::any_of(view.sizes, [](int64_t size) { return size < 0; }))
    return Fault{Fault::Other, "a negative size"};
  if (view.isEmpty())
    return std::nullopt;
  for (auto [block, size] : state.blocks) {
    auto begin = reinterpret_cast<int64_t>(block);
    if (begin <= base && base <= begin + int64_t(size))
      return checkSlice((first + view.lowest() - begin) / width,
                        (view.highest() - view.lowest()) / width + 1, 1,
                        size / width);
  }
  return std::nullopt;
}

/// Takes the view that the last extents describe.
std::optional<Fault> useView(Check check, int64_t buffer, int64_t offset,
                             int64_t width, int64_t order) {
  Layout view = std::exchange(state.view, {});
  int64_t first = std::exchange(state.viewStart, 0);
  bool conflict = false;
  if (check == Check::ReadOutput || check == Check::WriteOutput) {
    conflict = state.races.accessOutput(buffer, first, view,
                                        check == Check::WriteOutput);
  } else {
    first = buffer + (offset + first) * width;
    for (int64_t &stride : view.strides)
      stride *= width;
    if (check == Check::View)
      return checkAllocation(buffer, first, view, width);
    if (check == Check::Read || check == Check::Write)
      conflict = state.races.accessMemory(first, view, check == Check::Write);
    else
      state.operands.addOperand(first, std::move(view),
                                check == Check::WrittenOperand, order);
  }
  if (conflict)
    return Fault{Fault::Other, "a race",
                 "two iterations of a parallel loop touch one element"};
  return std::nullopt;
}

std::optional<Fault> evaluate(Check check, int64_t a, int64_t b, int64_t c,
                              int64_t d) {
  switch (check) {
  case Check::Slice:
    return checkSlice(a, b, c, d);
  case Check::Agree:
    if (a != b)
      return Fault{Fault::Mismatch,
                   "sizes that do not agree",
                   formatv("{0} and {1}", a, b),
                   0,
                   a,
                   b};
    break;
  case Check::Loop:
    return checkLoop(a, b, c, llvm::maxIntN(d));
  case Check::UnsignedLoop: {
    uint64_t mask = llvm::maxUIntN(d);
    return checkLoop(a & mask, b & mask, c & mask, mask);
  }
  case Check::Step:
    return checkLoop(0, 0, a, INT64_MAX);
  case Check::Division:
    if (a || b)
      return Fault{Fault::Other,
                   a ? "division by zero" : "a division that overflows"};
    break;
  case Check::Size:
    if (a < 0)
      return Fault{Fault::Other, "a negative size"};
    break;
  case Check::StoreToConstant:
    return Fault{Fault::Other, "a store to a constant"};
  case Check::Assertion:
    if (a == 0)
      return Fault{Fault::Other, "a failed assertion"};
    break;
  case Check::EnterParallel:
    state.races.enterLoop();
    break;
  case Check::NextIteration:
    state.races.nextIteration();
    break;
  case Check::LeaveParallel:
    state.races.leaveLoop();
    break;
  case Check::Extent:
    state.viewStart += a * d;
    state.view.sizes.push_back(b);
    state.view.strides.push_back(c * d);
    break;
  case Check::ReadOutput:
  case Check::WriteOutput:
  case Check::Read:
  case Check::Write:
  case Check::View:
  case Check::ReadOperand:
  case Check::WrittenOperand:
    return useView(check, a, b, c, d);
  case Check::EndOfOperands:
    state.operands.endOp();
    break;
  }
  return std::nullopt;
}

void check(int64_t site, int64_t a, int64_t b, int64_t c, int64_t d) {
  serve([&] {
    if ((state.fault = evaluate(Check(site % 256), a, b, c, d)))
      state.fault->line = site / 256;
  });
}

uint64_t poison() {
  state.usedFill = true;
  return state.fill == kFills[0] ? kFills[0] * (~uint64_t(0) / 0xFF) : 0;
}

void checkCanary(void *block, size_t size) {
  if (StringRef(static_cast<char *>(block) + size, kCanary.size()) != kCanary)
    state.fault = {Fault::Other, "out of bounds", "a write past a buffer"};
}

void runInParallel(void (*task)(void *, int64_t), void *shared, int64_t count) {
  // Small shares even out a thread that starts late.
  constexpr int64_t kSharesPerThread = 16;
  std::atomic<int64_t> next = 0;
  int64_t share = std::max<int64_t>(count / threads / kSharesPerThread, 1);
  auto work = [&] {
    for (int64_t first; (first = next.fetch_add(share)) < count;)
      for (int64_t i = first; i < std::min(first + share, count); ++i)
        task(shared, i);
  };
  if (inTasks || threads == 1)
    return work();
  serve([&] {
    static auto &pool =
        *new llvm::DefaultThreadPool(llvm::hardware_concurrency(0));
    inTasks = true;
    for (int64_t i = 1; i < std::min(threads, count); ++i)
      pool.async(work);
    work();
    pool.wait();
    inTasks = false;
  });
}

void *allocateOrFail(size_t bytes) {
  if (inTasks)
    return std::malloc(bytes);
  void *block;
  serve([&] {
    state.usedFill = true;
    if (!(block = allocate(bytes)))
      state.fault = {Fault::Other, "out of memory",
                     formatv("a buffer of {0} bytes", int64_t(bytes))};
  });
  return block;
}

void *allocateZeros(size_t count, size_t size) {
  return std::memset(allocateOrFail(count * size), 0, count * size);
}

void release(void *block) {
  if (inTasks)
    return std::free(block);
  serve([&] {
    auto found = state.blocks.find(block);
    if (found == state.blocks.end()) {
      state.fault = {Fault::Other, "a buffer that is freed twice"};
      return;
    }
    // Another iteration that got the same address would seem to race.
    if (state.races.isInLoop())
      return;
    checkCanary(block, found->second);
    state.blocks.erase(found);
    std::free(block);
  });
}

/// A memref of any rank, as the LLVM lowering passes it.
struct UnrankedMemRef {
  struct Descriptor {
    char *allocated, *data;
    int64_t offset;
  };

  const int64_t *sizes() const {
    return reinterpret_cast<const int64_t *>(descriptor + 1);
  }
  const int64_t *strides() const { return sizes() + rank; }

  int64_t rank;
  Descriptor *descriptor;
};

void copyMemRef(int64_t width, UnrankedMemRef *from, UnrankedMemRef *to) {
  auto copy = [&](auto &copy, int64_t d, int64_t source, int64_t target) {
    if (d == from->rank) {
      std::memmove(to->descriptor->data + target * width,
                   from->descriptor->data + source * width, width);
      return;
    }
    for (int64_t i = 0; i < from->sizes()[d]; ++i)
      copy(copy, d + 1, source + i * from->strides()[d],
           target + i * to->strides()[d]);
  };
  copy(copy, 0, from->descriptor->offset, to->descriptor->offset);
}

/// libgcc has these only from version 13 on. x86-64 and AArch64 return a bf16
/// in the low half of a float register.
template <typename Float> float truncateToBF16(Float value) {
  ElementType bf16{16, &llvm::APFloat::BFloat()};
  return llvm::bit_cast<float>(uint32_t(bf16.fromDouble(value)));
}

void setTimer(Seconds delay) {
  auto micros = int64_t(delay.count() * 1e6);
  // It repeats, since a signal that lands in the runtime is ignored.
  itimerval timer{{0, micros ? 1000 : 0}, {micros / 1000000, micros % 1000000}};
  setitimer(ITIMER_VIRTUAL, &timer, nullptr);
}

} // namespace

SmallVector<std::pair<StringRef, void *>> symbols() {
  auto address = [](auto *function) {
    return reinterpret_cast<void *>(function);
  };
  return {{kCheckFunction, address(check)},
          {kPoisonFunction, address(poison)},
          {kParallelFunction, address(runInParallel)},
          {"malloc", address(allocateOrFail)},
          {"calloc", address(allocateZeros)},
          {"free", address(release)},
          {"memrefCopy", address(copyMemRef)},
          {"__truncsfbf2", address(truncateToBF16<float>)},
          {"__truncdfbf2", address(truncateToBF16<double>)}};
}

void reset(std::optional<uint8_t> fill) {
  for (auto [block, size] : state.blocks)
    std::free(block);
  state = State();
  state.fill = fill;
}

void *allocate(size_t bytes) {
  void *block;
  // Cache-line alignment keeps timings from depending on malloc's luck.
  if (int64_t(bytes) < 0 || posix_memalign(&block, 64, bytes + kCanary.size()))
    return nullptr;
  if (state.fill)
    std::memset(block, *state.fill, bytes);
  llvm::copy(kCanary, static_cast<char *>(block) + bytes);
  state.blocks[block] = bytes;
  return block;
}

void keepBlocks() {
  state.kept.insert_range(llvm::make_first_range(state.blocks));
}

void freeNewBlocks() {
  for (void *block : llvm::to_vector(llvm::make_first_range(state.blocks)))
    if (!state.kept.contains(block) && state.blocks.erase(block))
      std::free(block);
}

void setThreads(int64_t count) { threads = count; }

bool usedFill() { return state.usedFill; }

bool operandsOverlapped() { return state.operands.sawOverlap; }

std::optional<Fault> guard(Seconds limit, function_ref<void()> code) {
  // Endless recursion leaves no room on the usual stack.
  static char signalStack[1 << 16];
  stack_t stack{.ss_sp = signalStack, .ss_size = sizeof(signalStack)};
  sigaltstack(&stack, nullptr);
  struct sigaction action = {}, previous[std::size(kSignals)];
  action.sa_handler = onSignal;
  action.sa_flags = SA_ONSTACK;
  for (auto [signal, saved] : llvm::zip(kSignals, previous))
    sigaction(signal, &action, &saved);

  int signal = sigsetjmp(escape, /*savemask=*/true);
  if (signal == 0) {
    inRuntime = false;
    setTimer(limit);
    code();
  }
  inRuntime = true;
  setTimer(Seconds(0));
  for (auto [signal, saved] : llvm::zip(kSignals, previous))
    sigaction(signal, &saved, nullptr);

  if (signal == SIGVTALRM)
    return Fault{Fault::TimeOut, "time-out",
                 formatv("after {0:f2} s", limit.count())};
  if (signal > 0)
    return Fault{Fault::Other, "a crash", strsignal(signal)};
  if (signal == 0)
    for (auto [block, size] : state.blocks)
      checkCanary(block, size);
  return state.fault;
}

} // namespace runtime
} // namespace mlir::assist
