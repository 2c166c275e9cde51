#include "transforms/support/Guarantee.h"
#include "transforms/support/Failure.h"
#include <nlohmann/json.hpp>

namespace mlir::assist {

/// Indexed by `Exactness`.
static constexpr const char *kNames[] = {"exact", "rounding", "approximate",
                                         "upstream"};

const char *exactnessName(Exactness exactness) {
  return kNames[int(exactness)];
}

llvm::Expected<Guarantee> Guarantee::fromJson(const nlohmann::json &json,
                                              Guarantee fallback) {
  if (json.is_null())
    return fallback;
  if (json.is_array() && !json.empty()) {
    Guarantee all;
    for (const nlohmann::json &item : json) {
      llvm::Expected<Guarantee> one = fromJson(item, fallback);
      if (!one)
        return one;
      all.include(*one);
    }
    return all;
  }
  std::string name = json.value("exactness", exactnessName(fallback.exactness));
  const auto *found = llvm::find(kNames, name);
  if (found == std::end(kNames))
    return badRequest("the exactness must be exact, rounding, approximate or "
                      "upstream, not '{0}'",
                      name);
  return Guarantee{Exactness(found - kNames),
                   json.value("assumesNoAlias", fallback.assumesNoAlias)};
}

nlohmann::json Guarantee::toJson() const {
  return {{"exactness", exactnessName(exactness)},
          {"assumesNoAlias", assumesNoAlias}};
}

void Guarantee::include(Guarantee other) {
  exactness = std::max(exactness, other.exactness);
  assumesNoAlias |= other.assumesNoAlias;
}

} // namespace mlir::assist
