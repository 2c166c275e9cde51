#include "server/jobs/trace/Tracer.h"
#include "server/jobs/trace/Recording.h"
#include "server/process/Service.h"
#include "server/protocol/Methods.h"
#include "server/protocol/Uri.h"
#include "transforms/support/Failure.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Process.h"

using llvm::Expected;

namespace mlir::assist {
namespace {

/// A dump has whatever bytes a tool has written.
std::string asUnicode(StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

std::optional<std::string> unlessEmpty(StringRef text) {
  return text.empty() ? std::nullopt : std::optional(asUnicode(text));
}

void addSteps(const Recording::Part &part, bool withSummaries,
              std::vector<TraceStep> &steps) {
  constexpr const char *kStatuses[] = {"changed", "unchanged", "unknown",
                                       "failed"};
  const Trace &trace = *part.trace;
  size_t line = 0, counted = 0, first = steps.size();
  for (auto [index, run] : llvm::enumerate(trace.runs())) {
    TraceStep &step =
        steps.emplace_back(asUnicode(run.pass), kStatuses[run.status]);
    step.anchor = unlessEmpty(run.anchor);
    step.message = unlessEmpty(run.message);
    step.chunk = part.line;
    if (run.within)
      step.within = first + *run.within;
    if (withSummaries)
      step.summary = unlessEmpty(trace.summarize(index));
    if (part.line)
      continue;
    size_t banner = trace.sections()[run.firstSection].bannerLine.begin;
    for (StringRef rest =
             trace.dump().slice(std::exchange(counted, banner), banner);
         takeLine(rest).ends_with("\n");)
      ++line;
    step.line = line;
  }
}

class Tracer : public Service {
public:
  Tracer(Channel &router, const Setup &setup)
      : reporter(router), setup(setup) {}

  void update(const std::string &uri, const TextUpdate &update) override {
    std::string &text = documents[uri];
    TextRange range = update.rangeIn(text);
    text.replace(range.begin, range.size(), update.text);
  }
  void close(const std::string &uri) override { documents.erase(uri); }
  Reply answer(StringRef method, const std::string &uri,
               const Json &params) override;

private:
  Expected<TraceResult> trace(const TraceParams &params, bool isOpen);
  llvm::Error checkId(const std::string &given) const;
  /// The trace that has a step, and the step's number in it.
  Expected<std::pair<Trace *, size_t>> findStep(size_t step) const;
  Expected<TraceDiffResult> diff(const TraceDiffParams &params) const;
  Expected<TraceOpResult> findOp(const TraceOpParams &params) const;

  Reporter reporter;
  const Setup &setup;
  std::map<std::string, std::string> documents;
  Recording last;
  std::string id;
};

Expected<TraceResult> Tracer::trace(const TraceParams &params, bool isOpen) {
  // Counting each op would keep a large dump from being listed at once.
  constexpr size_t kMostSummarizedBytes = 32 << 20;
  const std::string &uri = params.textDocument.uri;
  if (!isOpen && filePath(uri).empty())
    return badRequest("{0} is neither open nor a file", uri);
  last = {};
  id.clear();
  Expected<std::string> text =
      isOpen ? documents[uri] : readWhole(filePath(uri));
  if (!text)
    return text.takeError();
  if (llvm::Error error =
          record(params, std::move(*text), setup, reporter).moveInto(last))
    return error;

  // A new process must not give out the id of an old one's trace.
  id = llvm::formatv("{0}-{1}", llvm::sys::Process::getProcessId(),
                     Clock::now().time_since_epoch().count());
  bool isLarge = last.pipeline.empty() &&
                 last.parts.front().trace->dump().size() > kMostSummarizedBytes;
  TraceResult result{
      id, {}, isLarge, unlessEmpty(last.pipeline), unlessEmpty(last.tool)};
  for (const Recording::Part &part : last.parts)
    addSteps(part, !isLarge, result.steps);
  return result;
}

llvm::Error Tracer::checkId(const std::string &given) const {
  if (given != id || id.empty())
    return refuse("the server no longer has this trace; make it again");
  return llvm::Error::success();
}

Expected<std::pair<Trace *, size_t>> Tracer::findStep(size_t step) const {
  size_t first = 0;
  for (const Recording::Part &part : last.parts) {
    if (step - first < part.trace->runs().size())
      return std::pair(part.trace.get(), step - first);
    first += part.trace->runs().size();
  }
  return badRequest("the trace has only {0}", counted(first, "step"));
}

Expected<TraceDiffResult> Tracer::diff(const TraceDiffParams &params) const {
  if (llvm::Error error = checkId(params.trace))
    return error;
  auto step = findStep(params.step);
  if (!step)
    return step.takeError();
  auto [trace, index] = *step;
  auto [before, after] = trace->diff(index);
  return TraceDiffResult{unlessEmpty(before.text), unlessEmpty(after.text)};
}

Expected<TraceOpResult> Tracer::findOp(const TraceOpParams &params) const {
  if (llvm::Error error = checkId(params.trace))
    return error;
  if (params.name.has_value() == params.line.has_value())
    return badRequest("expected either a name or a line");
  TraceOpResult result;
  auto addEvents = [&](const Trace *trace, ArrayRef<Trace::Event> events) {
    constexpr const char *kKinds[] = {"added", "changed", "removed"};
    size_t first = 0;
    for (auto *part = last.parts.data(); part->trace.get() != trace; ++part)
      first += part->trace->runs().size();
    for (const Trace::Event &event : events)
      result.events.push_back(
          {first + event.run, kKinds[event.kind], event.count});
  };
  if (params.name) {
    result.op = *params.name;
    for (const Recording::Part &part : last.parts)
      addEvents(part.trace.get(), part.trace->eventsOf(*params.name));
    return result;
  }

  Trace *trace = last.parts.front().trace.get();
  size_t index = 0;
  if (params.step) {
    auto step = findStep(*params.step);
    if (!step)
      return step.takeError();
    std::tie(trace, index) = *step;
  } else {
    for (const Recording::Part &part : last.parts)
      if (part.line && *part.line <= *params.line)
        trace = part.trace.get();
  }
  Expected<Trace::History> history =
      params.step ? trace->followFromDiff(index, !params.before, *params.line)
      : last.pipeline.empty() ? trace->followFromDump(*params.line)
                              : trace->followFromSource(*params.line);
  if (!history)
    return history.takeError();
  result.op = asUnicode(history->opName);
  addEvents(trace, history->events);
  return result;
}

Reply Tracer::answer(StringRef method, const std::string &uri,
                     const Json &params) {
  if (method == kTraceDiffMethod)
    return Reply::of(diff(params));
  if (method == kTraceOpMethod)
    return Reply::of(findOp(params));
  return Reply::of(trace(params, /*isOpen=*/!uri.empty()));
}

} // namespace

void runTracer(Channel &router, const Setup &setup, const ClientOptions &) {
  Tracer tracer(router, setup);
  serve(router, tracer);
}

} // namespace mlir::assist
