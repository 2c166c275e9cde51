// What a first guess knows of this CPU.

#ifndef MLIR_ASSIST_TRANSFORMS_TUNING_HOST_H
#define MLIR_ASSIST_TRANSFORMS_TUNING_HOST_H

#include <cstdint>

namespace mlir::assist {

struct Host {
  static Host detect();

  int64_t vectorBytes = 16, vectorRegisters = 16;
  /// Of one core's second-level cache.
  int64_t cacheBytes = 512 << 10;
};

} // namespace mlir::assist

#endif
