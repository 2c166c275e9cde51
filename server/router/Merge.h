// Requests that two children have a part in.

#ifndef MLIR_ASSIST_SERVER_ROUTER_MERGE_H
#define MLIR_ASSIST_SERVER_ROUTER_MERGE_H

#include "server/router/Session.h"

namespace mlir::assist {

struct MergePlan {
  bool askBase = true;
  bool askWorker = true;
  /// How long the base child's answer may be held back for the worker's.
  std::optional<std::chrono::milliseconds> workerPatience;
  /// A child that was not asked, failed or came too late contributes null.
  Json (*merge)(Json base, Json worker);
};

/// A child's error is the reply only if the other child has nothing to show.
void askChildren(Session &session, const RequestRef &request,
                 const Child::Job &job, const MergePlan &plan);

/// The answer is the navigator's or the base child's, whichever has one first.
/// A base server is asked first. Without one, the base child is asked only if
/// the navigator answers null.
void askInTurn(Session &session, const RequestRef &request, Child::Job job);

Json mergeHovers(Json base, Json worker);
Json mergeCodeActions(Json base, Json worker);

} // namespace mlir::assist

#endif
