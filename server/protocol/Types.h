// The parameters and results of messages, with the names that they have in
// JSON.
//
// A member may be absent or null if it is a `std::optional`, a `bool` or
// `Json`. Any other mismatch throws `std::invalid_argument`, which names the
// member. A `StringRef` points into the JSON that it was read from.

#ifndef MLIR_ASSIST_SERVER_PROTOCOL_TYPES_H
#define MLIR_ASSIST_SERVER_PROTOCOL_TYPES_H

#include "server/protocol/Positions.h"

namespace mlir::assist {

// LSP's own.

struct DocumentId {
  std::string uri;
  std::optional<int64_t> version = {};
};
struct DocumentParams {
  DocumentId textDocument;
};
struct PositionParams {
  DocumentId textDocument;
  Position position;
};
struct RangeParams {
  DocumentId textDocument;
  Range range;
};
struct ReferenceContext {
  bool includeDeclaration;
};
struct ReferenceParams {
  DocumentId textDocument;
  Position position;
  std::optional<ReferenceContext> context;
};
struct RenameParams {
  DocumentId textDocument;
  Position position;
  std::string newName;
};
struct SelectionRangeParams {
  DocumentId textDocument;
  std::vector<Position> positions;
};
struct WorkspaceFolder {
  std::string uri;
};
struct FolderChange {
  std::vector<WorkspaceFolder> added, removed;
};
struct WorkspaceSymbolParams {
  std::string query;
  /// Ours: the router adds them.
  std::optional<std::vector<std::string>> folders;
};
struct FileRange {
  std::string uri;
  Range range;
};
struct RelatedInformation {
  FileRange location;
  std::string message;
};
struct LspDiagnostic {
  enum Severity { Error = 1, Warning, Information, Hint };
  enum Tag { Unnecessary = 1 };
  Range range;
  std::optional<int64_t> severity;
  std::string message;
  std::optional<std::string> source = "mlir-assist";
  std::optional<std::vector<RelatedInformation>> relatedInformation = {};
  std::optional<std::vector<int64_t>> tags = {};
};
struct DocumentItem {
  std::string uri;
  int64_t version;
  llvm::StringRef text;
  std::optional<std::string> languageId = "mlir";
};
struct DidOpenParams {
  DocumentItem textDocument;
};
struct ContentChange {
  std::optional<Range> range;
  llvm::StringRef text;
};
struct DidChangeParams {
  DocumentId textDocument;
  std::vector<ContentChange> contentChanges;
};
struct CodeActionContext {
  Json diagnostics;
  std::optional<std::vector<std::string>> only;
  std::optional<int64_t> triggerKind;
};
struct CodeActionParams {
  DocumentId textDocument;
  Range range;
  std::optional<CodeActionContext> context;
};
struct CommandParams {
  std::string command;
  std::vector<Json> arguments;
};
struct RangeEdit {
  Range range;
  std::string newText;
};
struct DocumentEdit {
  DocumentId textDocument;
  std::vector<RangeEdit> edits;
};
struct WorkspaceEdit {
  std::optional<std::map<std::string, std::vector<RangeEdit>>> changes;
  std::optional<std::vector<DocumentEdit>> documentChanges;
};
struct ProgressTokens {
  Json workDoneToken, partialResultToken;
};

// Ours. docs/protocol.md describes them.

struct TransformParams {
  DocumentId textDocument;
  Position position;
  std::string action;
  Json options;
  std::optional<Position> end = {};
};
struct TransformResult {
  WorkspaceEdit edit;
  std::string title, summary;
  Json guarantee;
  std::map<std::string, std::vector<Range>> handles;
  Json step;
};
struct RunRecipeParams {
  DocumentId textDocument;
  Json recipe;
};
struct StepResult {
  std::string action;
  Json applied, refused;
  std::vector<std::string> unparsed;
  double milliseconds;
  std::optional<std::string> assumption = {};
};
struct RunRecipeResult {
  WorkspaceEdit edit;
  Json guarantee;
  std::vector<StepResult> steps;
};
struct ListParams {
  DocumentId textDocument;
  std::optional<Position> position, end;
  bool exhaustive = false;
};
struct ListEntry {
  Position position;
  std::string action, title;
  Json options;
  std::optional<std::string> refusal;
  std::optional<Position> end;
};
struct CompareParams {
  llvm::StringRef before, after;
  Json guarantee;
  bool time = false;
  std::optional<std::vector<std::string>> inputs;
  std::optional<std::string> function = {};
  std::optional<double> tolerance = {}, callLimit = {};
  std::optional<int64_t> seed = {}, threads = {};
};
struct OptimizeParams {
  DocumentId textDocument;
  std::optional<Position> position;
  std::optional<double> budget;
  bool approximate = false, assumeNoAlias = false;
  std::optional<int64_t> threads;
  std::optional<std::vector<std::string>> inputs;
};
/// The members that the command line reads.
struct OptimizeResult {
  std::optional<WorkspaceEdit> edit;
  std::string report;
  Json recipe;
};
struct ExtractParams {
  DocumentId textDocument;
  Position position;
  std::optional<size_t> depth;
};
struct ReduceParams {
  DocumentId textDocument;
  std::string command;
  std::optional<double> timeLimit;
};
struct TestParams {
  DocumentId textDocument;
  std::optional<Position> position = {};
  std::optional<std::vector<std::string>> tools = {};
  std::optional<double> timeLimit = {};
  bool discovered = false;
};
struct ListTestsParams {
  std::vector<std::string> uris;
};
struct TestMessage {
  Range range;
  std::string message;
  std::optional<std::string> output = {}, excerpt = {};
  std::optional<size_t> outputLine = {};
};
struct TestResult {
  std::string status;
  std::vector<TestMessage> messages;
  std::string log;
  double milliseconds;
  std::optional<std::string> suite = {}, note = {};
};
/// A file made from a part of a document.
struct ReproducerResult {
  std::string text, summary;
};
/// What the results for a file and for a function have in common.
struct CompareVerdict {
  std::string verdict, report;
};

struct TraceParams {
  DocumentId textDocument;
  std::optional<Position> position;
  std::optional<std::string> pipeline, tool;
  std::optional<std::vector<std::string>> tools;
  std::optional<double> timeLimit;
};
struct TraceStep {
  std::string pass, status;
  std::optional<std::string> anchor = {}, summary = {}, message = {};
  std::optional<size_t> within = {}, chunk = {}, line = {};
};
struct TraceResult {
  std::string trace;
  std::vector<TraceStep> steps;
  bool isLarge = false;
  std::optional<std::string> pipeline, tool;
};
struct TraceDiffParams {
  std::string trace;
  size_t step;
};
struct TraceDiffResult {
  std::optional<std::string> before, after;
};
struct TraceOpParams {
  std::string trace;
  std::optional<std::string> name;
  std::optional<size_t> line, step;
  bool before = false;
};
struct TraceEvent {
  size_t step;
  std::string kind;
  size_t count;
};
struct TraceOpResult {
  std::string op;
  std::vector<TraceEvent> events;
};

#define MESSAGE(Type, ...)                                                     \
  void from_json(const Json &json, Type &value);                               \
  void to_json(Json &json, const Type &value);
#include "server/protocol/Types.def"

} // namespace mlir::assist

#endif
