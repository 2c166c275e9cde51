#include "server/jobs/IsolatedComparer.h"
#include "transforms/execution/Report.h"
#include "llvm/Support/FormatVariadic.h"
#include <sys/resource.h>

using namespace std::chrono_literals;

namespace mlir::assist {

constexpr rlim_t kMaxMemoryBytes = rlim_t(8) << 30;
/// A baseline can hold gigabytes. The process ends itself after twice this
/// time, so never while it is given a candidate.
constexpr auto kKeepTime = 60s;

/// For each candidate that it gets, it sends each stage and then the result.
static int serveCandidates(Channel &parent, const DialectRegistry &registry,
                           const FunctionSource &before,
                           CompareOptions options) {
  rlimit memory{}, none{0, 0};
  getrlimit(RLIMIT_DATA, &memory);
  memory.rlim_max = memory.rlim_cur =
      std::min(memory.rlim_cur, kMaxMemoryBytes);
  setrlimit(RLIMIT_DATA, &memory);
  setrlimit(RLIMIT_CORE, &none);
  options.progress = [&](StringRef stage) {
    parent.send({{"stage", stage.str()}});
  };
  Comparer comparer(registry, options);
  while (auto frame = parent.receive(Clock::now() + 2 * kKeepTime)) {
    Json &candidate = frame->message;
    FunctionPair pair{before};
    if (candidate.contains("text"))
      pair.after = {candidate["name"], candidate["text"], candidate["offset"]};
    comparer.setGuarantee(
        {candidate["exactness"], options.guarantee.assumesNoAlias});
    Findings findings = comparer.compare(pair);
    // Code that faults may have damaged the process.
    bool isIntact =
        findings.reason.empty() &&
        (!findings.difference || !findings.difference->output.empty());
    parent.send({{"result", describeFindings(findings)}, {"intact", isIntact}});
  }
  return 0;
}

llvm::Error IsolatedComparer::prepare(const FunctionSource &before,
                                      const CompareOptions &options) {
  Json wanted = {before.text,
                 before.offset,
                 options.seed,
                 options.inputs,
                 options.tolerance.value_or(-1),
                 options.time,
                 options.callLimit,
                 options.guarantee.assumesNoAlias};
  if (process && purpose == wanted && Clock::now() < lastUse + kKeepTime) {
    process->channel().transfer();
    if (!process->channel().inputEnded())
      return llvm::Error::success();
  }
  process.reset();
  purpose = std::move(wanted);
  auto serve = [&](Channel &parent) {
    return serveCandidates(parent, registry, before, options);
  };
  return Process::start("assist-run", serve).moveInto(process);
}

llvm::Expected<Json> IsolatedComparer::compare(const FunctionPair &pair,
                                               const CompareOptions &options) {
  if (llvm::Error error = prepare(pair.before, options))
    return error;
  Json candidate = {{"exactness", options.guarantee.exactness}};
  if (pair.after)
    candidate.update({{"name", pair.after->name},
                      {"text", pair.after->text},
                      {"offset", pair.after->offset}});
  Channel &channel = process->channel();
  channel.send(candidate);

  // Each call has a limit of its own. This one is for a compiler that hangs.
  std::chrono::seconds stageLimit(60 + int64_t(24 * options.callLimit));
  std::string stage = "starting";
  while (auto frame = channel.receive(Clock::now() + stageLimit)) {
    if (frame->message.contains("result")) {
      lastUse = Clock::now();
      if (frame->message["intact"] == false)
        process.reset();
      return std::move(frame->message["result"]);
    }
    stage = frame->message["stage"];
    options.progress(stage);
  }
  Findings findings{pair.before.name};
  findings.reason =
      channel.inputEnded()
          ? llvm::formatv("a crash ({0}) while {1}", process->stop(), stage)
                .str()
          : llvm::formatv("{0} took more than {1} s", stage, stageLimit.count())
                .str();
  process.reset();
  return describeFindings(findings);
}

} // namespace mlir::assist
