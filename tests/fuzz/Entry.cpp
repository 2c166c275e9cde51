// libFuzzer's entry point, compiled once for each FUZZ_TARGET.

#include "tests/fuzz/Targets.h"
#include <cstdint>

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  mlir::assist::FUZZ_TARGET({reinterpret_cast<const char *>(data), size});
  return 0;
}

// LLVM's allocators poison memory from inline code, and the libraries, which
// are built without the sanitizer, never unpoison it.
extern "C" const char *__asan_default_options() {
  return "allow_user_poisoning=0";
}
