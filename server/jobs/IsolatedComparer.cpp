#include "server/jobs/IsolatedComparer.h"
#include "transforms/execution/Report.h"
#include "transforms/support/Failure.h"
#include <sys/resource.h>

namespace mlir::assist {

constexpr rlim_t kMaxMemoryBytes = rlim_t(8) << 30;

static Json toJson(const std::optional<FunctionSource> &source) {
  return source ? Json{source->name, source->text, source->offset} : Json();
}

static std::optional<FunctionSource> sourceOf(const Json &json) {
  if (json.is_null())
    return std::nullopt;
  return FunctionSource{json[0], json[1], json[2]};
}

static Json answerComparison(Comparer &comparer, const Json &request,
                             const FunctionSource &before,
                             bool assumesNoAlias) {
  comparer.setGuarantee({request["exactness"], assumesNoAlias});
  Findings findings = comparer.compare({before, sourceOf(request["code"])});
  // Code that faults may have damaged the process.
  bool isIntact =
      findings.reason.empty() &&
      (!findings.difference || !findings.difference->output.empty());
  return {{"result", describeFindings(findings)}, {"intact", isIntact}};
}

static Json answerExperiment(Comparer &comparer, const Json &request,
                             const FunctionSource &before) {
  llvm::Expected<Measurement> measured = comparer.measure(
      {*sourceOf(request["code"]),
       request["hasOriginal"] ? std::optional(before) : std::nullopt,
       request["limit"], request["repeats"]});
  if (!measured) {
    Failure failure = Failure::take(measured.takeError());
    return {
        {"result", {{"error", failure.reason}, {"kind", failure.kind}}},
        {"intact", !llvm::StringRef(failure.reason).starts_with("a crash")}};
  }
  std::vector<std::vector<int64_t>> shapes;
  for (const Shape &shape : measured->shapes)
    shapes.emplace_back(shape.begin(), shape.end());
  return {{"result",
           {{"seconds", measured->seconds},
            {"input", measured->input},
            {"shapes", shapes},
            {"bytes", measured->bytes}}},
          {"intact", true}};
}

/// For each request that it gets, it sends each stage and then the result.
static int serveCandidates(Channel &parent, const DialectRegistry &registry,
                           const FunctionSource &before, CompareOptions options,
                           Clock::duration keepTime) {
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
  // Twice the time, so that it never ends while it is given a candidate.
  while (auto frame = parent.receive(Clock::now() + 2 * keepTime))
    parent.send(frame->message.contains("limit")
                    ? answerExperiment(comparer, frame->message, before)
                    : answerComparison(comparer, frame->message, before,
                                       options.guarantee.assumesNoAlias));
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
                 options.startsLarge,
                 options.threads,
                 options.callLimit,
                 options.guarantee.assumesNoAlias};
  if (process && purpose == wanted && Clock::now() < lastUse + keepTime) {
    process->channel().transfer();
    if (!process->channel().inputEnded())
      return llvm::Error::success();
  }
  process.reset();
  purpose = std::move(wanted);
  auto serve = [&](Channel &parent) {
    return serveCandidates(parent, registry, before, options, keepTime);
  };
  return Process::start("assist-run", serve).moveInto(process);
}

llvm::Expected<Json> IsolatedComparer::ask(const Json &request,
                                           const CompareOptions &options) {
  Channel &channel = process->channel();
  channel.send(request);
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
  llvm::Error error =
      channel.inputEnded()
          ? refuse("a crash ({0}) while {1}", process->stop(), stage)
          : refuse("{0} took more than {1} s", stage, stageLimit.count());
  process.reset();
  return error;
}

llvm::Expected<Json> IsolatedComparer::compare(const FunctionPair &pair,
                                               const CompareOptions &options) {
  if (llvm::Error error = prepare(pair.before, options))
    return error;
  llvm::Expected<Json> result = ask({{"exactness", options.guarantee.exactness},
                                     {"code", toJson(pair.after)}},
                                    options);
  if (result)
    return result;
  return describeFindings(
      {.function = pair.before.name, .reason = toString(result.takeError())});
}

llvm::Expected<Measurement>
IsolatedComparer::measure(const FunctionSource &subject,
                          const Experiment &experiment,
                          const CompareOptions &options) {
  if (llvm::Error error = prepare(subject, options))
    return error;
  llvm::Expected<Json> result =
      ask({{"code", toJson(experiment.code)},
           {"hasOriginal", experiment.original.has_value()},
           {"limit", experiment.limit},
           {"repeats", experiment.repeats}},
          options);
  if (!result)
    return result.takeError();
  if (result->contains("error"))
    return llvm::make_error<Failure>((*result)["kind"].get<Failure::Kind>(),
                                     (*result)["error"].get<std::string>());
  Measurement measurement{
      (*result)["seconds"], (*result)["input"], {}, (*result)["bytes"]};
  for (const Json &shape : (*result)["shapes"])
    measurement.shapes.emplace_back(shape.begin(), shape.end());
  return measurement;
}

} // namespace mlir::assist
