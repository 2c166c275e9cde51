#include "transforms/execution/Executable.h"
#include "transforms/execution/Checks.h"
#include "transforms/execution/Rewrites.h"

namespace mlir::assist {

using runtime::Seconds;

llvm::Expected<Executable> Executable::compile(Lowering &lowering,
                                               const Kernel &kernel,
                                               Build build,
                                               bool watchOperands) {
  OwningOpRef<ModuleOp> module = kernel.module.get().clone();
  auto splats =
      lowering.toLLVM(*module, kernel.signature, build, watchOperands);
  if (!splats)
    return splats.takeError();
  Executable result;
  result.signature = kernel.signature;
  if (llvm::Error error =
          MachineCode::compile(*module, build).moveInto(result.code))
    return error;
  llvm::Expected<void *> entry = result.code.lookup(kPackedEntryName);
  if (!entry)
    return entry.takeError();
  result.entry = reinterpret_cast<void (*)(void **)>(*entry);
  for (const Variable &global : kernel.signature.globals) {
    llvm::Expected<void *> found = result.code.lookup(global.symbol);
    if (!found)
      return found.takeError();
    auto *address = static_cast<char *>(*found);
    size_t size = ShapedType::getNumElements(global.type.shape) *
                  global.type.element.bytes();
    result.globals.push_back({address, {address, address + size}});
  }
  for (const SplatGlobal &splat : *splats) {
    llvm::Expected<void *> found = result.code.lookup(splat.symbol);
    if (!found)
      return found.takeError();
    for (size_t i = 0, width = splat.element.bytes(); i < size_t(splat.size);
         ++i)
      std::memcpy(static_cast<char *>(*found) + i * width, &splat.bits, width);
  }
  if (build != Build::Timed) {
    llvm::Expected<void *> found = result.code.lookup(kStoreRecords);
    if (!found)
      return found.takeError();
    result.storeRecords = {static_cast<std::array<bool, 2> *>(*found),
                           kernel.signature.variableCount() + 1};
  }
  return result;
}

/// The arguments and results of one call, as the LLVM lowering lays them out. A
/// memref is the words: allocation, data, offset, sizes, strides.
class Executable::Call {
public:
  Call(const Executable &code, const Input &input, ArrayRef<Array> arguments)
      : signature(code.signature) {
    std::vector<Buffer> buffers = place(input, code.globals);
    // The host's elements go over its guest's.
    if (input.overlap)
      buffers[input.overlap->guest].write(arguments[input.overlap->guest]);
    for (auto [index, argument, array, buffer] :
         llvm::enumerate(signature.arguments, arguments, buffers)) {
      starts.push_back(words.size());
      if (argument.type.kind == ValueType::Scalar) {
        words.push_back(array.get(0));
        continue;
      }
      if (!input.overlap || input.overlap->guest != index)
        buffer.write(array);
      words.append(2, reinterpret_cast<intptr_t>(buffer.first -
                                                 buffer.offset * array.width));
      words.push_back(buffer.offset);
      words.append(buffer.layout.sizes);
      words.append(buffer.layout.strides);
    }
    size_t argumentWords = words.size();
    starts.push_back(argumentWords);
    words.push_back(0);
    for (const ValueType &type : signature.results)
      words.append(descriptorWords(type), 0);
    for (size_t i = 0; i <= argumentWords; ++i)
      pointers.push_back(&words[i]);
  }

  void **packed() { return pointers.data(); }

  /// False if a buffer has a negative size.
  bool readOutputs(std::vector<Array> &outputs) const {
    auto *results = reinterpret_cast<const char *>(&words[starts.back()]);
    size_t offset = 0;
    for (const ValueType &type : signature.results) {
      bool scalar = type.kind == ValueType::Scalar;
      size_t size = scalar ? type.element.bytes() : 8 * descriptorWords(type);
      offset = llvm::alignTo(offset, scalar ? size : 8);
      const char *field = results + offset;
      offset += size;
      if (scalar)
        std::memcpy(outputs.emplace_back(type.element, Shape()).bytes.data(),
                    field, size);
      else if (!readBuffer(type, reinterpret_cast<const int64_t *>(field),
                           outputs))
        return false;
    }
    for (auto [argument, start] : llvm::zip(signature.arguments, starts))
      if (argument.type.kind == ValueType::MemRef)
        readBuffer(argument.type, &words[start], outputs);
    return true;
  }

private:
  static size_t descriptorWords(const ValueType &type) {
    return 3 + 2 * type.shape.size();
  }

  struct Buffer {
    void write(const Array &array) const {
      const char *source = array.bytes.data();
      forEachElement(layout.sizes, layout.strides, 0, [&](int64_t position) {
        std::memcpy(first + position * int64_t(array.width), source,
                    array.width);
        source += array.width;
      });
    }

    Layout layout;
    int64_t offset = 0;
    /// The elements that it needs room for, counted from its first.
    int64_t begin = 0, end = 0;
    char *first = nullptr;
  };

  std::vector<Buffer> place(const Input &input, ArrayRef<Global> globals) {
    std::vector<Buffer> buffers;
    for (auto [index, argument] : llvm::enumerate(signature.arguments)) {
      Layout layout = input.layoutOf(signature, index);
      // Code that forgets a dynamic offset must not get away with it.
      int64_t offset = ShapedType::isDynamic(argument.type.offset)
                           ? 16 - layout.lowest()
                           : argument.type.offset;
      buffers.push_back({layout, offset, std::min(-offset, layout.lowest()),
                         layout.isEmpty() ? 0 : layout.highest() + 1});
    }
    const std::optional<Input::Overlap> &overlap = input.overlap;
    if (overlap && overlap->host < buffers.size()) {
      Buffer &host = buffers[overlap->host], &guest = buffers[overlap->guest];
      host.begin = std::min(host.begin, guest.begin + overlap->shift);
      host.end = std::max(host.end, guest.end + overlap->shift);
    }
    for (auto [index, argument, buffer] :
         llvm::enumerate(signature.arguments, buffers)) {
      if (argument.type.kind == ValueType::Scalar ||
          (overlap && overlap->guest == index))
        continue;
      int64_t width = argument.type.element.bytes();
      void *block = runtime::allocate((buffer.end - buffer.begin) * width);
      if (!block)
        llvm::report_bad_alloc_error("no room for an argument");
      buffer.first = static_cast<char *>(block) - buffer.begin * width;
    }
    if (overlap) {
      int64_t width = signature.arguments[overlap->guest].type.element.bytes();
      char *host = overlap->host < buffers.size()
                       ? buffers[overlap->host].first
                       : globals[overlap->host - buffers.size()].address;
      buffers[overlap->guest].first = host + overlap->shift * width;
    }
    return buffers;
  }

  static bool readBuffer(const ValueType &type, const int64_t *descriptor,
                         std::vector<Array> &outputs) {
    size_t rank = type.shape.size();
    ArrayRef shape(descriptor + 3, rank), strides(descriptor + 3 + rank, rank);
    if (llvm::any_of(shape, [](int64_t size) { return size < 0; }))
      return false;
    Array &array = outputs.emplace_back(type.element, Shape(shape));
    auto *data = reinterpret_cast<const char *>(descriptor[1]);
    char *target = array.bytes.data();
    forEachElement(shape, strides, descriptor[2], [&](int64_t position) {
      std::memcpy(target, data + position * array.width, array.width);
      target += array.width;
    });
    return true;
  }

  const Signature &signature;
  SmallVector<int64_t> words;
  /// Where each argument starts in `words`, and then the results.
  SmallVector<size_t> starts;
  SmallVector<void *> pointers;
};

static Seconds now(clockid_t clock) {
  timespec time;
  clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) +
         std::chrono::nanoseconds(time.tv_nsec);
}

Executable::Outcome Executable::invoke(Call &call, clockid_t clock,
                                       Seconds limit) {
  for (const Global &global : globals)
    llvm::copy(global.initial, global.address);
  Outcome outcome;
  Seconds start;
  outcome.fault = runtime::guard(limit, [&] {
    start = now(clock);
    entry(call.packed());
    outcome.time = now(clock) - start;
  });
  if (outcome.fault)
    outcome.time =
        outcome.fault->kind == Fault::TimeOut ? limit : now(clock) - start;
  return outcome;
}

Executable::Outcome Executable::run(const Input &input,
                                    ArrayRef<Array> arguments, uint8_t fill,
                                    Seconds limit) {
  runtime::reset(fill);
  Call call(*this, input, arguments);
  llvm::fill(storeRecords, std::array{false, false});
  Outcome outcome = invoke(call, CLOCK_THREAD_CPUTIME_ID, limit);
  outcome.usedFill = runtime::usedFill();
  outcome.operandsOverlapped = runtime::operandsOverlapped();
  bool storedSomewhere = storeRecords.back()[0] || storeRecords.back()[1];
  for (auto [perhaps, surely] : storeRecords.drop_back())
    outcome.stores.push_back(surely                       ? Stored::Surely
                             : perhaps || storedSomewhere ? Stored::Perhaps
                                                          : Stored::Never);
  if (!outcome.fault && !call.readOutputs(outcome.outputs))
    outcome.fault = {Fault::Other, "a result with a negative size"};
  for (auto [variable, global] : llvm::zip(signature.globals, globals)) {
    Array &array = outcome.outputs.emplace_back(variable.type.element,
                                                variable.type.shape);
    std::copy_n(global.address, array.bytes.size(), array.bytes.begin());
  }
  return outcome;
}

Executable::Outcome Executable::time(const Input &input,
                                     ArrayRef<Array> arguments, clockid_t clock,
                                     Seconds limit) {
  runtime::reset(std::nullopt);
  Call call(*this, input, arguments);
  return invoke(call, clock, limit);
}

Executable::Outcome Executable::timeRepeatedly(const Input &input,
                                               ArrayRef<Array> arguments,
                                               Seconds duration,
                                               Seconds limit) {
  // One call that takes this long shows no cold start.
  constexpr Seconds kLongCall(0.5);
  constexpr int kLeastCalls = 3;
  runtime::reset(std::nullopt);
  Call call(*this, input, arguments);
  runtime::keepBlocks();
  Seconds end = now(CLOCK_MONOTONIC) + duration;
  Outcome best = invoke(call, CLOCK_MONOTONIC, limit);
  for (int calls = 1; !best.fault && best.time < kLongCall &&
                      (calls < kLeastCalls || now(CLOCK_MONOTONIC) < end);
       ++calls) {
    runtime::freeNewBlocks();
    if (Outcome next = invoke(call, CLOCK_MONOTONIC, limit);
        next.fault || next.time < best.time)
      best = next;
  }
  return best;
}

} // namespace mlir::assist
