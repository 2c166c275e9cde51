// Only for the self-contained server. This is the one function of glibc 2.36
// that LLVM and libstdc++ call, and Ubuntu 22.04 and RHEL 9 lack it.

#include <cstdint>
#include <cstdlib>
#include <unistd.h>

extern "C" uint32_t arc4random() noexcept {
  uint32_t value;
  if (getentropy(&value, sizeof(value)) != 0)
    std::abort();
  return value;
}
