#include "server/jobs/Runner.h"
#include "server/process/Service.h"
#include "server/protocol/Methods.h"
#include "server/protocol/Types.h"

namespace mlir::assist {

template <typename Params> static void check(const Json &params) {
  params.get<Params>();
}

static constexpr JobKind kJobs[] = {
    {kCompareMethod, "Comparing", check<CompareParams>, makeCompareJob},
};

const JobKind *findJob(llvm::StringRef method) {
  const JobKind *found = std::ranges::find(kJobs, method, &JobKind::method);
  return found == std::end(kJobs) ? nullptr : found;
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
  Runner(Channel &router, const Setup &setup)
      : reporter(router), setup(setup) {}

  Reply answer(llvm::StringRef method, const std::string &,
               const Json &params) override {
    std::unique_ptr<Job> &job = jobs[method.str()];
    if (!job)
      job = findJob(method)->make(setup);
    return Reply::of(job->run(params, reporter));
  }

private:
  Reporter reporter;
  const Setup &setup;
  std::map<std::string, std::unique_ptr<Job>> jobs;
};
} // namespace

void runRunner(Channel &router, const Setup &setup) {
  Runner runner(router, setup);
  serve(router, runner);
}

} // namespace mlir::assist
