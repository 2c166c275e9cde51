#include "transforms/actions/NoAlias.h"

namespace mlir::assist {

OptionSpec assumeNoAliasOption() {
  return {.name = kAssumeNoAlias,
          .type = OptionSpec::Boolean,
          .description = "Take for granted that different memref arguments and "
                         "globals do not overlap",
          .fallback = false};
}

Presets presetsWithAndWithoutAssumption(bool relevant) {
  return relevant ? Presets{nlohmann::json::object(), {{kAssumeNoAlias, true}}}
                  : Presets();
}

Plan assumingNoAliasIf(bool assumed, Plan plan) {
  if (!assumed)
    return plan;
  constexpr char kNote[] = ", assuming that the arguments do not alias";
  // The target, in brackets, stays last.
  plan.title.insert(std::min(plan.title.rfind(" ("), plan.title.size()), kNote);
  plan.rewrite = [=, rewrite = std::move(plan.rewrite)](Rewriter &rewriter) {
    llvm::Expected<std::string> summary = rewrite(rewriter);
    if (summary)
      *summary += kNote;
    return summary;
  };
  plan.assumesNoAlias = true;
  return plan;
}

} // namespace mlir::assist
