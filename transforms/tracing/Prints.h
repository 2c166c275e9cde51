// The IR that a dump shows at some point, as text. After passes on single
// functions, the module is pieced together from several sections.

#ifndef MLIR_ASSIST_TRANSFORMS_TRACING_PRINTS_H
#define MLIR_ASSIST_TRANSFORMS_TRACING_PRINTS_H

#include "transforms/syntax/Dump.h"
#include "transforms/tracing/Aliases.h"

namespace mlir::assist {

/// An op as a section prints it, but for the ops in it that were printed later.
struct Version {
  struct Patch;

  /// Whether its text has the line at this offset of the dump.
  bool holds(size_t offset) const;

  size_t section;
  TextRange lines;
  size_t indent;
  /// Sorted and disjoint.
  std::vector<Patch> patches;
};

struct Version::Patch {
  TextRange lines;
  size_t indent;
  Version version;
};

/// Lines end in LF.
struct Listing {
  /// Where the line that has this offset of the dump starts in `text`.
  std::optional<size_t> offsetOf(size_t origin) const;

  std::string text;
  /// For each line, where it starts in the dump.
  std::vector<size_t> origins;
};

class Prints {
public:
  explicit Prints(std::string dump);
  Prints(const Prints &) = delete;

  /// The op of a section.
  Version wholeOf(size_t section) const;
  /// The last section that starts at `offset` or before it, or else the first.
  size_t sectionAt(size_t offset) const;

  /// With its aliases spelled out.
  Listing list(const Version &version) const;
  /// For a diff. Where both have aliases, equal ones get one name.
  std::pair<Listing, Listing> list(const Version *before,
                                   const Version *after) const;
  /// It must be asked before any section has `renames`.
  bool areEqual(const Version &a, const Version &b) const;

  const std::string text;
  const std::vector<DumpSection> sections;
  /// For each section, sorted edits of the dump that its listings get.
  std::vector<std::vector<TextEdit>> renames;

private:
  bool isWhole(const Version &version) const;
  const AliasSpellings &expansionsOf(size_t section) const;
  void addLines(TextRange lines, const Version &owner, size_t indent,
                const AliasSpellings &aliases, Listing &listing) const;
  void add(const Version &version, size_t indent, Listing &listing) const;
  Listing listWithAliases(size_t section, ArrayRef<StringRef> definitions,
                          const AliasSpellings &names) const;

  mutable std::vector<std::optional<AliasSpellings>> expansions;
};

} // namespace mlir::assist

#endif
