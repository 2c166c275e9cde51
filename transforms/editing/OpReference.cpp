#include "transforms/editing/OpReference.h"
#include "llvm/ADT/STLExtras.h"

using llvm::StringRef;

namespace mlir::assist {
namespace {
struct Row {
  const char *name, *summary, *syntax, *example;
};
} // namespace

static constexpr Row kRows[] = {
#include "transforms/editing/OpReference.inc"
};

std::vector<OpReference> upstreamOps(StringRef prefix) {
  std::vector<OpReference> found;
  for (const Row *row = llvm::partition_point(
           kRows, [&](const Row &it) { return it.name < prefix; });
       row != std::end(kRows) && StringRef(row->name).starts_with(prefix);
       ++row)
    found.push_back({row->name, row->summary, row->syntax, row->example});
  return found;
}

std::optional<OpReference> findUpstreamOp(StringRef name) {
  std::vector<OpReference> found = upstreamOps(name);
  if (found.empty() || found.front().name != name)
    return std::nullopt;
  return found.front();
}

} // namespace mlir::assist
