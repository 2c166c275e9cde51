#include "server/runner/Runner.h"
#include "server/protocol/Process.h"
#include "server/protocol/Service.h"
#include "transforms/execution/Compare.h"
#include "transforms/execution/Report.h"
#include "transforms/support/Failure.h"
#include <sys/resource.h>

using namespace std::chrono_literals;
using llvm::Expected;

namespace mlir::assist {
namespace {

constexpr rlim_t kMaxMemoryBytes = rlim_t(8) << 30;
constexpr double kMaxCallLimitSeconds = 3600;

Expected<CompareOptions> parseOptions(const Json &params) {
  CompareOptions options;
  auto read = [&](const char *name, auto &value) {
    if (const Json &given = lookup(params, name); !given.is_null())
      given.get_to(value);
  };
  read("seed", options.seed);
  read("inputs", options.inputs);
  read("time", options.time);
  read("callLimit", options.callLimit);
  if (const Json &given = lookup(params, "tolerance"); !given.is_null())
    options.tolerance = given.get<double>();
  if (llvm::Error error =
          Guarantee::fromJson(lookup(params, "guarantee"), options.guarantee)
              .moveInto(options.guarantee))
    return error;
  if (options.tolerance.value_or(0) < 0)
    return badRequest("the tolerance must not be negative");
  if (options.callLimit < 0.001 || options.callLimit > kMaxCallLimitSeconds)
    return badRequest("the call limit must be from 0.001 to {0:f0} seconds",
                      kMaxCallLimitSeconds);
  return options;
}

/// The body of the throwaway process. It sends each stage, then the result.
int compareAndReport(Channel &parent, const Setup &setup,
                     const FunctionPair &pair, CompareOptions options) {
  rlimit memory{}, none{0, 0};
  getrlimit(RLIMIT_DATA, &memory);
  memory.rlim_max = memory.rlim_cur =
      std::min(memory.rlim_cur, kMaxMemoryBytes);
  setrlimit(RLIMIT_DATA, &memory);
  setrlimit(RLIMIT_CORE, &none);
  options.progress = [&](StringRef stage) {
    parent.send({{"stage", stage.str()}});
  };
  Comparer comparer(setup.registry, std::move(options));
  parent.send({{"result", describeFindings(comparer.compare(pair))}});
  // This sends what is left, and waits to be killed.
  parent.receive();
  return 0;
}

class Runner : public Service {
public:
  Runner(Channel &router, const Setup &setup) : router(router), setup(setup) {}

  // Requests bring their own texts.
  void update(const std::string &, const TextUpdate &) override {}
  void close(const std::string &) override {}
  Reply answer(StringRef method, const std::string &uri,
               const Json &params) override;

private:
  Expected<Json> compare(const FunctionPair &pair,
                         const CompareOptions &options, size_t percentage);

  Channel &router;
  const Setup &setup;
};

Expected<Json> Runner::compare(const FunctionPair &pair,
                               const CompareOptions &options,
                               size_t percentage) {
  auto process = Process::start("assist-run", [&](Channel &parent) {
    return compareAndReport(parent, setup, pair, options);
  });
  if (!process)
    return process.takeError();
  Channel &channel = (*process)->channel();

  // Each call has a limit of its own. This one is for a compiler that hangs.
  std::chrono::seconds stageLimit(60 + int64_t(24 * options.callLimit));
  Clock::time_point deadline = Clock::now() + stageLimit;
  std::string stage = "starting";
  while (!channel.inputEnded() && Clock::now() < deadline) {
    Channel::wait({&channel}, deadline);
    channel.transfer();
    while (std::optional<Frame> frame = channel.next()) {
      if (frame->message.contains("result"))
        return std::move(frame->message["result"]);
      stage = frame->message["stage"];
      deadline = Clock::now() + stageLimit;
      router.send({{"progress",
                    {{"message", "@" + pair.before.name + ": " + stage},
                     {"percentage", percentage}}}});
    }
  }
  Findings findings{pair.before.name};
  findings.reason =
      channel.inputEnded()
          ? llvm::formatv("a crash ({0}) while {1}", (*process)->stop(), stage)
                .str()
          : llvm::formatv("{0} took more than {1} s", stage, stageLimit.count())
                .str();
  return describeFindings(findings);
}

Reply Runner::answer(StringRef, const std::string &, const Json &params) {
  Expected<CompareOptions> options = parseOptions(params);
  if (!options)
    return Reply::failure(options.takeError());
  const Json &name = lookup(params, "function");
  auto pairs = pairFunctions(params.at("before").get_ref<const std::string &>(),
                             params.at("after").get_ref<const std::string &>(),
                             name.is_null() ? "" : name.get<std::string>());
  if (!pairs)
    return Reply::success(couldNotRun(llvm::toString(pairs.takeError())));

  Json functions = Json::array();
  for (const FunctionPair &pair : *pairs) {
    Expected<Json> result =
        compare(pair, *options, 100 * functions.size() / pairs->size());
    if (!result)
      return Reply::failure(result.takeError());
    functions.push_back(std::move(*result));
  }
  return Reply::success(combineResults(std::move(functions)));
}

} // namespace

void runRunner(Channel &router, const Setup &setup) {
  Runner runner(router, setup);
  serve(router, runner);
}

} // namespace mlir::assist
