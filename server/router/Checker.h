// Decides when the base child parses a document, and publishes diagnostics.

#ifndef MLIR_ASSIST_SERVER_ROUTER_CHECKER_H
#define MLIR_ASSIST_SERVER_ROUTER_CHECKER_H

#include "server/router/Client.h"
#include "server/router/Recovery.h"

namespace mlir::assist {

/// A parse starts only when the base child is idle or a request needs it, so
/// any number of changes in between cost one.
class Checker {
public:
  Checker(const ClientOptions &options, const Documents &documents,
          Client &client, Child &base, Recovery &recovery, bool hasBaseServer)
      : options(options), documents(documents), client(client), base(base),
        recovery(recovery), hasBaseServer(hasBaseServer) {}

  void changed(const TextDocument &document);
  void closed(const TextDocument &document);

  /// Starts on a changed document if the base child has nothing else to do.
  void advance();
  bool isIdle() const { return stale.empty(); }

  /// Submits `job` to the base child. A base server parses the document first,
  /// and the job is refused if that text is known to kill it.
  void submit(Request &request, Child::Job job);

  /// Publishes these with the document's own, until it changes or is tested
  /// again.
  void showTestFailures(const TextDocument &tested, Json diagnostics);

private:
  struct State {
    /// The last revision that was parsed, or given up on.
    Revision checked = 0;
    /// Why it was given up on.
    std::optional<std::string> fatal;
    /// The last revision during whose parse the child died.
    Revision suspect = 0;
    /// The last revision that had a problem. Its diagnostic must not be
    /// replaced by those of an earlier one.
    Revision rejected = 0;
    /// The diagnostics of `checked`, and those of a test of the latest
    /// revision.
    Json own = Json::array(), ofTest = Json::array();
  };

  void markStale(const std::string &uri);
  Child::Job makeCheck(const Snapshot &document);
  void publish(const std::string &uri, int64_t version, const State &state);
  void publish(const std::string &uri, int64_t version, Json diagnostics);

  const ClientOptions &options;
  const Documents &documents;
  Client &client;
  Child &base;
  Recovery &recovery;
  bool hasBaseServer;
  /// By `TextDocument::opened`.
  std::map<Revision, State> states;
  /// Oldest first, so that typing in one document does not starve the others.
  std::deque<std::string> stale;
};

} // namespace mlir::assist

#endif
