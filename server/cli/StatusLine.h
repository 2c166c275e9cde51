// One line at the bottom of a terminal, and nothing elsewhere.

#ifndef MLIR_ASSIST_SERVER_CLI_STATUSLINE_H
#define MLIR_ASSIST_SERVER_CLI_STATUSLINE_H

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace mlir::assist {

inline void clearStatus() {
  if (llvm::errs().is_displayed())
    llvm::errs() << "\r\x1B[K";
}

inline void showStatus(size_t done, size_t total, std::string text) {
  constexpr size_t kWidth = 30;
  size_t filled = kWidth * done / total;
  llvm::erase_if(text, [](char c) { return uint8_t(c) < ' '; });
  // A line that wrapped could not be erased, so wrapping is off meanwhile.
  if (llvm::errs().is_displayed())
    llvm::errs() << "\r\x1B[K\x1B[?7l[" + std::string(filled, '#') +
                        std::string(kWidth - filled, '.') + "] " + text +
                        "\x1B[?7h";
}

} // namespace mlir::assist

#endif
