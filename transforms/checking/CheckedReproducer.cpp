#include "transforms/checking/CheckedReproducer.h"
#include "transforms/checking/Checker.h"

namespace mlir::assist {

llvm::Expected<Reproducer>
extractCheckedReproducer(ContextPool &pool, Inspector &inspector,
                         DocumentChecker &checker, const SourceText &source,
                         size_t offset, size_t depth) {
  Inspector::TypeLookup types;
  auto typesOf = [&](size_t definition) {
    if (!types)
      types = inspector.typesAround(source, offset);
    return types(definition);
  };

  std::optional<std::vector<Finding>> known;
  auto isKnown = [&](const Finding &finding, StringRef text) {
    if (!known)
      known = checker.check(pool, source);
    // In a file for another tool, the message has a suffix.
    return llvm::any_of(*known, [&](const Finding &old) {
      return old.message.starts_with(finding.message) &&
             old.range.in(source.text()) == finding.range.in(text);
    });
  };
  auto newErrorIn = [&](const SourceText &text) -> std::string {
    for (const Finding &finding : DocumentChecker().check(pool, text))
      if (finding.severity == Finding::Error && !isKnown(finding, text.text()))
        return finding.message;
    return "";
  };
  return extractReproducer(source, offset, depth, {typesOf, newErrorIn});
}

} // namespace mlir::assist
