#include "server/base/Answers.h"
#include "server/protocol/Markdown.h"
#include "transforms/editing/Fixes.h"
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
                llvm::ArrayRef<Finding> findings) {
  Json actions = Json::array();
  llvm::StringSet<> seen;
  for (const Json &given : params.context->diagnostics) {
    LspDiagnostic diagnostic = given;
    size_t offset = file.positions().toOffset(diagnostic.range.start);
    std::vector<Fix> fixes = fixesAt(file.source, offset);
    size_t mending = fixes.size();
    for (const Finding &finding : findings)
      if (finding.range.begin == offset && !finding.mlirMessage.empty() &&
          finding.severity == Finding::Error)
        fixes.push_back(
            expectError(file.source.text(), offset, finding.mlirMessage));
    for (auto [index, fix] : llvm::enumerate(fixes))
      if (seen.insert(fix.title + std::to_string(fix.edits[0].range.begin))
              .second)
        actions.push_back({{"title", fix.title},
                           {"kind", "quickfix"},
                           {"isPreferred", index == 0 && mending > 0},
                           {"diagnostics", Json::array({given})},
                           {"edit", file.makeEdit(fix.edits)}});
  }
  return actions;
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
