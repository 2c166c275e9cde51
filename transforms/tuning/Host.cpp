#include "transforms/tuning/Host.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/TargetParser/Host.h"
#include <unistd.h>

namespace mlir::assist {

Host Host::detect() {
  Host host;
  llvm::StringMap<bool> features = llvm::sys::getHostCPUFeatures();
  host.vectorBytes = features["avx512f"] ? 64 : features["avx"] ? 32 : 16;
  host.vectorRegisters = features["avx512f"] || features["neon"] ? 32 : 16;
  if (long bytes = sysconf(_SC_LEVEL2_CACHE_SIZE); bytes > 0)
    host.cacheBytes = bytes;
  return host;
}

} // namespace mlir::assist
