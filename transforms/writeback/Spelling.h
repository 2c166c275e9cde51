// Respells what MLIR printed in the way that the file spells it.

#ifndef MLIR_ASSIST_TRANSFORMS_WRITEBACK_SPELLING_H
#define MLIR_ASSIST_TRANSFORMS_WRITEBACK_SPELLING_H

#include "transforms/reading/Unit.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::assist {

/// How one op's affine maps are written.
struct MapStyle {
  /// Names for the maps with this many dimensions.
  SmallVector<std::string> dimensions;
  /// Whether the op writes its maps out although aliases may exist.
  bool inlined = false;
  /// Whether the names now mean other loops, so that no old map can stay.
  bool renumbered = false;
};

class Spelling {
public:
  explicit Spelling(const Unit &unit);

  /// Uses the file's aliases, the op's dimension names and short floats.
  std::string respell(StringRef printed, const MapStyle &style = {}) const;

  /// The style of an op written as `text`. `loopOrigins` is as in Origin.h.
  MapStyle mapStyleOf(StringRef text,
                      ArrayRef<SmallVector<int64_t>> loopOrigins) const;

private:
  std::string respellWord(StringRef word) const;

  llvm::StringMap<StringRef> valueOfAlias;
  llvm::StringMap<std::string> canonicalOfAlias;
  llvm::StringMap<StringRef> aliasOfCanonical;
  /// Aliases of scalar types that the unit never writes out.
  llvm::StringMap<StringRef> aliasOfScalar;
  bool shortFloats;
};

} // namespace mlir::assist

#endif
