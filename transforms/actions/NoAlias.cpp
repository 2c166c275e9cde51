#include "transforms/actions/NoAlias.h"

namespace mlir::assist {

OptionSpec assumeNoAliasOption() {
  return {.name = kAssumeNoAlias,
          .type = OptionSpec::Boolean,
          .description = "Take for granted that different memref arguments and "
                         "globals do not overlap, nor the elements of one",
          .fallback = false};
}

Presets presetsWithAndWithoutAssumption(bool relevant) {
  return relevant ? Presets{nlohmann::json::object(), {{kAssumeNoAlias, true}}}
                  : Presets();
}

Plan assumingNoAliasIf(bool assumed, Plan plan) {
  if (!assumed)
    return plan;
  std::string note = std::string(", assuming ") + kNoAliasAssumption;
  // The target, in brackets, stays last.
  plan.title.insert(std::min(plan.title.rfind(" ("), plan.title.size()), note);
  plan.rewrite = [=, rewrite = std::move(plan.rewrite)](Rewriter &rewriter) {
    llvm::Expected<std::string> summary = rewrite(rewriter);
    if (summary)
      *summary += note;
    return summary;
  };
  plan.assumesNoAlias = true;
  return plan;
}

} // namespace mlir::assist
