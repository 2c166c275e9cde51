#include "server/router/Documents.h"
#include "transforms/support/Failure.h"

using llvm::StringRef;

namespace mlir::assist {

TextUpdate TextDocument::updateSince(Revision known) const {
  size_t front = text.size(), back = text.size();
  for (const Step &step : llvm::reverse(history)) {
    front = std::min(front, step.keepFront);
    back = std::min(back, step.keepBack);
    if (step.from == known)
      return {front, back, text.substr(front, text.size() - back - front),
              version};
  }
  return {0, 0, text, version};
}

void TextDocument::replace(TextRange range, StringRef replacement,
                           Revision next) {
  constexpr size_t kMaxHistory = 1024;
  if (history.size() == kMaxHistory)
    history.pop_front();
  history.push_back({revision, range.begin, text.size() - range.end});
  revision = next;
  text.replace(range.begin, range.size(), replacement);
  lines.update(text, range, replacement.size());
}

/// The part of `before` that differs from `after`, in whole characters.
static TextRange changedRange(StringRef before, StringRef after) {
  size_t front = std::ranges::mismatch(before, after).in1 - before.begin();
  while (front < before.size() && continuesCharacter(before[front]))
    --front;
  size_t most = std::min(before.size(), after.size()) - front, back = 0;
  while (back < most && before.end()[-1 - back] == after.end()[-1 - back])
    ++back;
  while (back > 0 && continuesCharacter(before[before.size() - back]))
    --back;
  return {front, before.size() - back};
}

void Documents::applyChange(TextDocument &document,
                            const ContentChange &change) {
  StringRef text = change.text;
  TextRange replaced;
  if (!change.range) {
    // Narrowed, so that the worker keeps what it knows about the rest.
    replaced = changedRange(document.text, text);
    text = text.drop_front(replaced.begin)
               .drop_back(document.text.size() - replaced.end);
    document.damage.reset();
  } else {
    PositionMap positions{document.text, document.lines, options.encoding};
    replaced = positions.toOffsets(*change.range);
    if (replaced.end < replaced.begin)
      throw std::invalid_argument("a range ends before it starts");
  }
  document.replace(replaced, text, ++lastRevision);
}

void Documents::findProblem(TextDocument &document, bool lossy) const {
  if (lossy)
    document.damage =
        "the document is not valid Unicode; mend it and open it again";
  document.problem = document.damage;
  if (document.text.size() > options.maxFileBytes)
    document.problem =
        llvm::formatv("the document has {0} bytes, more than the limit of {1}",
                      document.text.size(), options.maxFileBytes);
}

void Documents::open(const DocumentItem &item, bool lossy) {
  auto document = std::make_shared<TextDocument>();
  document->uri = item.uri;
  if (document->uri.empty())
    throw std::invalid_argument("the URI is empty");
  document->version = item.version;
  document->text = item.text;
  document->lines = LineIndex(document->text);
  document->opened = document->revision = ++lastRevision;
  findProblem(*document, lossy);
  documents[document->uri] = document;
}

TextDocument &Documents::edit(const std::string &uri) {
  auto found = documents.find(uri);
  if (found == documents.end())
    throw std::invalid_argument("the document is not open");
  if (found->second.use_count() > 1)
    found->second = std::make_shared<TextDocument>(*found->second);
  return *found->second;
}

void Documents::change(const Json &params, bool lossy) {
  DocumentId id = params.get<DocumentParams>().textDocument;
  TextDocument &document = edit(id.uri);

  Revision before = document.revision;
  std::optional<Reply> malformed = catchBadParams([&] {
    if (!id.version)
      throw std::invalid_argument("it has no version");
    document.version = *id.version;
    DidChangeParams changes = params;
    for (const ContentChange &change : changes.contentChanges)
      applyChange(document, change);
  });
  if (malformed && malformed->error->code != ErrorCode::InvalidParams)
    return loseText(id.uri, document.version, malformed->error->message);
  if (malformed)
    document.damage = "the editor sent a malformed change (" +
                      malformed->error->message + "); open the document again";
  // The children need the new version even if the text is the same.
  if (document.revision == before)
    document.replace({}, "", ++lastRevision);
  findProblem(document, lossy);
}

void Documents::loseText(const std::string &uri, const Json &version,
                         const std::string &reason) {
  auto document = std::make_shared<TextDocument>();
  document->uri = uri;
  document->opened = document->revision = ++lastRevision;
  if (Snapshot old = find(uri)) {
    document->opened = old->opened;
    document->version = old->version;
  }
  if (version.is_number_integer())
    document->version = version;
  document->problem = document->damage =
      "the document's text was lost (" + reason + "); open the document again";
  documents[uri] = document;
}

std::vector<std::string> Documents::uris() const {
  auto keys = llvm::make_first_range(documents);
  return {keys.begin(), keys.end()};
}

Snapshot Documents::find(const std::string &uri) const {
  auto found = documents.find(uri);
  return found == documents.end() ? nullptr : found->second;
}

llvm::Expected<Snapshot> Documents::findUsable(const DocumentId &id) const {
  Snapshot document = find(id.uri);
  if (!document)
    return badRequest("{0} is not open", id.uri);
  if (document->problem)
    return refuse("{0}", *document->problem);
  return document;
}

} // namespace mlir::assist
