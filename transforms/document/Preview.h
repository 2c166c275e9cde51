// What a hover shows of an op's best action.

#ifndef MLIR_ASSIST_TRANSFORMS_DOCUMENT_PREVIEW_H
#define MLIR_ASSIST_TRANSFORMS_DOCUMENT_PREVIEW_H

#include "transforms/document/Answers.h"

namespace mlir::assist {

class Engine;

/// What an editor's hover shows before it scrolls or wraps.
constexpr size_t kPreviewLines = 13, kPreviewColumns = 86;

struct Preview {
  /// With a refusal, there is no summary and no diff.
  MenuEntry entry;
  std::string summary;
  /// The other entries that apply to the op.
  std::vector<MenuEntry> others;
  /// Lines that start with `+`, `-` or a blank. The last says what was cut.
  std::vector<std::string> diff;
};

/// Previews the best of one op's `entries`, if there is one.
std::optional<Preview> makePreview(
    const Engine &engine, llvm::StringRef text, std::vector<MenuEntry> entries,
    llvm::function_ref<llvm::Expected<Change>(const MenuEntry &)> tryEntry);

/// At most `height` lines of the diff that `change` makes, from the first op
/// that it returns.
std::vector<std::string> excerptOfDiff(llvm::StringRef text,
                                       const Change &change, size_t height);

} // namespace mlir::assist

#endif
