#include "server/jobs/Runner.h"
#include "server/process/Service.h"
#include "server/protocol/Methods.h"
#include "server/protocol/Types.h"
#include "transforms/support/Failure.h"
#include "llvm/Support/Threading.h"

namespace mlir::assist {

template <typename Params> static void check(const Json &params) {
  params.get<Params>();
}

static constexpr JobKind kJobs[] = {
    {kCompareMethod, "Comparing", check<CompareParams>, makeCompareJob},
    {kOptimizeMethod, "Optimizing", check<OptimizeParams>, makeOptimizeJob},
    {kReduceMethod, "Reducing", check<ReduceParams>, makeReduceJob},
    {kTestMethod, "Testing", check<TestParams>, makeTestJob},
    {kUpdateChecksMethod, "Updating checks", check<TestParams>,
     makeUpdateChecksJob},
};

const JobKind *findJob(llvm::StringRef method) {
  const JobKind *found = std::ranges::find(kJobs, method, &JobKind::method);
  return found == std::end(kJobs) ? nullptr : found;
}

llvm::Expected<int64_t> checkThreads(std::optional<int64_t> threads) {
  int64_t most = llvm::hardware_concurrency().compute_thread_count();
  if (threads && (*threads < 1 || *threads > most))
    return badRequest(
        "the number of threads must be from 1 to {0} on this machine", most);
  return threads.value_or(1);
}

void Reporter::progress(const std::string &message, size_t percentage) {
  router.send(makeNote(Note::Progress,
                       {{"message", message}, {"percentage", percentage}}));
}

void Reporter::output(Json part) {
  router.send(makeNote(Note::Output, std::move(part)));
}

namespace {
class Runner : public Service {
public:
  Runner(Channel &router, const Setup &setup, const ClientOptions &options)
      : reporter(router), setup(setup), options(options) {}

  void update(const std::string &uri, const TextUpdate &update) override {
    JobDocument &document = documents[uri];
    TextRange range = update.rangeIn(document.text);
    document.text.replace(range.begin, range.size(), update.text);
    document.id = {uri, update.version};
  }
  void close(const std::string &uri) override { documents.erase(uri); }

  Reply answer(llvm::StringRef method, const std::string &uri,
               const Json &params) override {
    std::unique_ptr<Job> &job = jobs[method.str()];
    if (!job)
      job = findJob(method)->make(setup, options);
    return Reply::of(job->run(params, documents[uri], reporter));
  }

private:
  Reporter reporter;
  const Setup &setup;
  const ClientOptions &options;
  std::map<std::string, JobDocument> documents;
  std::map<std::string, std::unique_ptr<Job>> jobs;
};
} // namespace

void runRunner(Channel &router, const Setup &setup,
               const ClientOptions &options) {
  Runner runner(router, setup, options);
  serve(router, runner);
}

} // namespace mlir::assist
