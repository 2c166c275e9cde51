#include "server/base/Answers.h"
#include "server/protocol/Markdown.h"
#include "transforms/checking/ExpectationChecker.h"
#include "transforms/editing/DirectiveWarnings.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::assist {

LspDiagnostic toDiagnostic(const OpenText &file, const Finding &finding) {
  LspDiagnostic diagnostic{
      file.positions().toRange(finding.range),
      finding.severity == Finding::Error     ? LspDiagnostic::Error
      : finding.severity == Finding::Warning ? LspDiagnostic::Warning
                                             : LspDiagnostic::Hint,
      finding.message};
  if (!finding.mlirMessage.empty())
    diagnostic.source = "mlir";
  if (finding.severity == Finding::Unused)
    diagnostic.tags = std::vector<int64_t>{LspDiagnostic::Unnecessary};
  if (!finding.notes.empty())
    diagnostic.relatedInformation.emplace();
  for (const Finding::Note &note : finding.notes)
    diagnostic.relatedInformation->push_back(
        {{file.uri, file.positions().toRange(note.range)}, note.message});
  return diagnostic;
}

Json quickFixes(const OpenText &file, const CodeActionParams &params,
                function_ref<std::vector<Fix>(size_t offset)> fixesAt) {
  Json actions = Json::array();
  llvm::StringSet<> seen;
  for (const Json &given : params.context->diagnostics) {
    LspDiagnostic diagnostic = given;
    size_t offset = file.positions().toOffset(diagnostic.range.start);
    for (const Fix &fix : fixesAt(offset))
      if (seen.insert(fix.title + std::to_string(fix.edits[0].range.begin))
              .second)
        actions.push_back({{"title", fix.title},
                           {"kind", "quickfix"},
                           {"isPreferred", fix.isPreferred},
                           {"diagnostics", Json::array({given})},
                           {"edit", file.makeEdit(fix.edits)}});
  }
  return actions;
}

Json withTestComments(const OpenText &file, Json diagnostics) {
  std::vector<Expectation> expectations = aimedExpectations(file.source);
  Json kept = Json::array();
  for (Json &given : diagnostics) {
    // What cannot be read is passed on as it is.
    LspDiagnostic diagnostic;
    bool isMalformed = catchBadParams([&] { diagnostic = given; }).has_value();
    Emission emission{
        diagnostic.severity == LspDiagnostic::Warning ? "warning" : "error",
        file.positions().toOffset(diagnostic.range.start), diagnostic.message};
    if (isMalformed || llvm::none_of(expectations, [&](const Expectation &it) {
          return isMetBy(file.source.text(), it, emission);
        }))
      kept.push_back(std::move(given));
  }
  for (const DirectiveWarning &warning : directiveWarnings(file.source))
    kept.push_back(
        toDiagnostic(file, {Finding::Warning, warning.range, warning.message}));
  return kept;
}

Json toHover(const OpenText &file, const Description &description) {
  bool asMarkdown = file.client.markdownHover;
  std::vector<std::string> parts;
  for (const auto &[kind, text] : description.parts)
    parts.push_back(!asMarkdown                       ? text
                    : kind == Description::Part::Code ? codeBlock("mlir", text)
                                                      : escapeMarkdown(text));
  return {{"range", file.positions().toRange(description.range)},
          {"contents",
           {{"kind", asMarkdown ? "markdown" : "plaintext"},
            {"value", llvm::join(parts, "\n")}}}};
}

Json toInlayHints(const OpenText &file, llvm::ArrayRef<InlayHint> hints) {
  constexpr int kType = 1;
  Json list = Json::array();
  for (const InlayHint &hint : hints) {
    list.push_back({{"position", file.positions().toPosition(hint.offset)},
                    {"label", hint.label}});
    if (hint.isType)
      list.back()["kind"] = kType;
    else
      list.back()["paddingLeft"] = true;
  }
  return list;
}

} // namespace mlir::assist
