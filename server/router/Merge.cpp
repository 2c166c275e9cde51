#include "server/router/Merge.h"

namespace mlir::assist {
namespace {

struct Parts {
  void finish(Request &request) {
    Reply ours = std::move(worker).value_or(Reply());
    Json merged = plan.merge(std::move(base->result), std::move(ours.result));
    // A refusal only means that this child has nothing to add.
    for (Reply *part : {&ours, &*base})
      if (merged.empty() && part->error &&
          part->error->code != ErrorCode::RequestFailed)
        return request.reply(std::move(*part));
    request.reply(Reply::success(std::move(merged)));
  }

  MergePlan plan;
  std::optional<Reply> base, worker;
};

} // namespace

void askChildren(Session &session, const RequestRef &request,
                 const Child::Job &job, const MergePlan &plan) {
  auto parts = std::make_shared<Parts>(Parts{plan});
  auto onArrival = [parts, request] {
    if (parts->base && parts->worker)
      parts->finish(*request);
    else if (parts->base && parts->plan.workerPatience)
      request->setTimer(*parts->plan.workerPatience,
                        [parts, request] { parts->finish(*request); });
  };
  auto jobFor = [&](std::optional<Reply> &part) {
    Child::Job copy = job;
    copy.done = [&part, onArrival](Reply reply) {
      part = std::move(reply);
      onArrival();
    };
    return copy;
  };

  if (plan.askWorker) {
    Child::Job ours = jobFor(parts->worker);
    session.workerRecovery.protectRepeated(ours);
    request->submit(session.worker, std::move(ours));
  } else {
    parts->worker.emplace();
  }
  if (plan.askBase)
    session.checker.submit(*request, jobFor(parts->base));
  else
    parts->base.emplace();
  onArrival();
}

void askInTurn(Session &session, const RequestRef &request, Child::Job job) {
  Child::Job second = job;
  job.done = [&session, request, second](Reply reply) {
    if (session.hasBaseServer && reply.result.empty())
      request->submit(session.navigator, second);
    else if (!session.hasBaseServer && !reply.error && reply.result.is_null())
      session.checker.submit(*request, second);
    else
      request->reply(std::move(reply));
  };
  if (session.hasBaseServer)
    session.checker.submit(*request, std::move(job));
  else
    request->submit(session.navigator, std::move(job));
}

Json mergeHovers(Json base, Json worker) {
  if (base.is_null() || worker.is_null())
    return base.is_null() ? worker : base;
  Json &contents = worker["contents"];
  contents["value"] =
      contents["value"].get<std::string>() +
      (contents["kind"] == "markdown" ? "\n\n---\n\n" : "\n\n") +
      base["contents"]["value"].get<std::string>();
  base["contents"] = std::move(contents);
  return base;
}

Json mergeCodeActions(Json base, Json worker) {
  Json actions = Json::array();
  for (Json *part : {&base, &worker})
    for (Json &action : *part)
      actions.push_back(std::move(action));
  return actions;
}

} // namespace mlir::assist
