#include "server/cli/CompareFlags.h"

namespace cl = llvm::cl;

namespace mlir::assist {

CompareFlags::CompareFlags(cl::sub sub, cl::cat category)
    : time("time", sub, category,
           cl::desc("Run both versions, and time them at -O3")),
      inputs("input", sub, category, cl::value_desc("ARG,ARG..."),
             cl::desc("Run on this input, such as '3, 5x7, _, [1, 2]'")),
      tolerance("tolerance", sub, category,
                cl::desc("The relative error allowed in floats")),
      timeLimit("time-limit", sub, category, cl::value_desc("SECONDS"),
                cl::desc("The CPU time for one call (default 10)")),
      seed("seed", sub, category, cl::desc("The seed of the inputs")) {}

Json CompareFlags::request(const std::string &before,
                           const std::string &after) const {
  Json params = {{"before", before},
                 {"after", after},
                 {"time", time.getValue()},
                 {"inputs", std::vector(inputs.begin(), inputs.end())}};
  auto addIfGiven = [&](const char *name, const auto &flag) {
    if (flag.getNumOccurrences())
      params[name] = flag.getValue();
  };
  addIfGiven("tolerance", tolerance);
  addIfGiven("timeLimit", timeLimit);
  addIfGiven("seed", seed);
  return params;
}

ExitStatus exitStatusOf(const Json &result) {
  const Json &verdict = result.at("verdict");
  return verdict == "same"        ? ExitStatus::Done
         : verdict == "different" ? ExitStatus::Refused
                                  : ExitStatus::CouldNotRun;
}

} // namespace mlir::assist
