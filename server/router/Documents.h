// The open documents, as the client last described them.

#ifndef MLIR_ASSIST_SERVER_ROUTER_DOCUMENTS_H
#define MLIR_ASSIST_SERVER_ROUTER_DOCUMENTS_H

#include "server/process/Service.h"
#include "server/protocol/ClientOptions.h"
#include "server/protocol/Types.h"
#include <deque>
#include <map>
#include <memory>

namespace mlir::assist {

/// Identifies one state of one text. Unlike a client's version, it is never
/// used twice.
using Revision = uint64_t;

class TextDocument {
public:
  /// What turns the text of `known` into this one. Any revision will do: for
  /// one that is not in recent history, the update holds the whole text.
  TextUpdate updateSince(Revision known) const;

  std::string uri;
  int64_t version = 0;
  Revision revision = 0;
  /// The revision at which it was opened.
  Revision opened = 0;
  /// Why the children must not be given this text.
  std::optional<std::string> problem;

private:
  friend class Documents;

  /// The ends of the text that an edit of revision `from` left alone.
  struct Step {
    Revision from;
    size_t keepFront, keepBack;
  };

  void replace(TextRange range, llvm::StringRef replacement, Revision next);

  std::string text;
  LineIndex lines;
  std::deque<Step> history;
  /// Set from when the text may differ from the client's until all of it is
  /// sent again.
  std::optional<std::string> damage;
};

/// A document as it was when a request arrived. Changing the document while a
/// snapshot is held copies it.
using Snapshot = std::shared_ptr<const TextDocument>;

class Documents {
public:
  explicit Documents(const ClientOptions &options) : options(options) {}

  /// `lossy` is the frame's. A malformed change damages its document, so
  /// `params` are DidChangeParams that may be wrong but for the URI.
  void open(const DocumentItem &item, bool lossy);
  void change(const Json &params, bool lossy);
  /// Notes that a document has missed a change, or opens it without its text.
  void loseText(const std::string &uri, const Json &version,
                const std::string &reason);
  void close(const std::string &uri) { documents.erase(uri); }

  std::vector<std::string> uris() const;
  /// Null if the document is not open.
  Snapshot find(const std::string &uri) const;

  /// The document that `id` names, if it can be served.
  llvm::Expected<Snapshot> findUsable(const DocumentId &id) const;

private:
  TextDocument &edit(const std::string &uri);
  void applyChange(TextDocument &document, const ContentChange &change);
  void findProblem(TextDocument &document, bool lossy) const;

  const ClientOptions &options;
  std::map<std::string, std::shared_ptr<TextDocument>> documents;
  Revision lastRevision = 0;
};

} // namespace mlir::assist

#endif
