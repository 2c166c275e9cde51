#include "server/cli/CompareFlags.h"
#include "server/cli/Connection.h"
#include "server/protocol/Methods.h"
#include "transforms/support/Failure.h"

namespace cl = llvm::cl;

namespace mlir::assist {

CompareFlags::CompareFlags(cl::sub sub, cl::cat category)
    : time("time", sub, category,
           cl::desc("Run both versions, and time them at -O3")),
      inputs("input", sub, category, cl::value_desc("ARG,ARG..."),
             cl::desc("Run on this input, such as '3, 5x7, _, [1, 2]'")),
      tolerance("tolerance", sub, category,
                cl::desc("The relative error allowed in floats")),
      callLimit("call-limit", sub, category, cl::value_desc("SECONDS"),
                cl::desc("The CPU time for one call (default 10)")),
      seed("seed", sub, category, cl::desc("The seed of the inputs")),
      threads("threads", sub, category, cl::value_desc("N"),
              cl::desc("Time parallel loops on this many threads")),
      exactness("exactness", sub, category, cl::value_desc("exact|rounding"),
                cl::desc("Whether floats must have the same bits")),
      assumeNoAlias("assume-no-alias", sub, category,
                    cl::desc("Try no memref arguments that overlap")) {}

CompareParams CompareFlags::request(const std::string &before,
                                    const std::string &after,
                                    Json guarantee) const {
  if (exactness.getNumOccurrences())
    guarantee["exactness"] = exactness.getValue();
  if (assumeNoAlias.getNumOccurrences())
    guarantee["assumesNoAlias"] = assumeNoAlias.getValue();
  CompareParams params{before, after, std::move(guarantee), time,
                       std::vector(inputs.begin(), inputs.end())};
  auto addIfGiven = [&](auto &member, const auto &flag) {
    if (flag.getNumOccurrences())
      member = flag.getValue();
  };
  addIfGiven(params.tolerance, tolerance);
  addIfGiven(params.callLimit, callLimit);
  addIfGiven(params.seed, seed);
  addIfGiven(params.threads, threads);
  return params;
}

bool CompareFlags::hasSettings() const {
  return !inputs.empty() || tolerance.getNumOccurrences() ||
         callLimit.getNumOccurrences() || seed.getNumOccurrences() ||
         threads.getNumOccurrences() || exactness.getNumOccurrences() ||
         assumeNoAlias.getNumOccurrences();
}

Verifier::Verifier(cl::sub sub, cl::cat category)
    : verify("verify", sub, category,
             cl::desc("Run both versions, and go on only if they agree")),
      flags(sub, category) {}

llvm::Error Verifier::checkFlags() const {
  if (!verify && !flags.time && flags.hasSettings())
    return badRequest(
        "--input, --tolerance, --exactness, --assume-no-alias, "
        "--seed, --threads and --call-limit need --verify or --time");
  return llvm::Error::success();
}

llvm::Error Verifier::check(const Setup &setup, const SourceFile &file,
                            const std::string &newText, const Json &guarantee) {
  result = nullptr;
  if ((!verify && !flags.time) || newText == file.text)
    return llvm::Error::success();
  llvm::Expected<Connection> server = Connection::start(setup);
  if (!server)
    return server.takeError();
  if (llvm::Error error =
          server
              ->runJob(kCompareMethod,
                       flags.request(file.text, newText, guarantee),
                       [](const Json &) {})
              .moveInto(result))
    return error;
  auto [verdict, report] = result.get<CompareVerdict>();
  llvm::errs() << file.path << ": " << report;
  if (verdict == "different")
    return refuse("the edit changes the results");
  if (verdict != "same")
    return badRequest("the edit could not be verified");
  return llvm::Error::success();
}

} // namespace mlir::assist
