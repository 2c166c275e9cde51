// Random numbers that are the same for a seed on every machine, as those of the
// standard distributions are not.

#ifndef MLIR_ASSIST_TRANSFORMS_EXECUTION_RANDOM_H
#define MLIR_ASSIST_TRANSFORMS_EXECUTION_RANDOM_H

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <random>

namespace mlir::assist {

class Random {
public:
  explicit Random(uint64_t seed) : engine(seed) {}

  uint64_t bits() { return engine(); }
  /// Both ends are included.
  int64_t between(int64_t low, int64_t high) {
    return low + int64_t(bits() % uint64_t(high - low + 1));
  }
  /// In [0, 1).
  double fraction() { return double(bits() >> 11) * 0x1p-53; }
  bool oneIn(int64_t count) { return between(1, count) == 1; }

  template <typename Range> auto pick(const Range &range) {
    return *std::next(std::begin(range), between(0, std::size(range) - 1));
  }
  template <typename T> T pick(std::initializer_list<T> list) {
    return list.begin()[between(0, list.size() - 1)];
  }
  template <typename Range> void shuffle(Range &range) {
    for (size_t i = std::size(range); i > 1; --i)
      std::swap(range[i - 1], range[between(0, i - 1)]);
  }

private:
  std::mt19937_64 engine;
};

} // namespace mlir::assist

#endif
