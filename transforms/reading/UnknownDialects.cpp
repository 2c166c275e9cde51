#include "transforms/reading/UnknownDialects.h"
#include "transforms/reading/OpaqueOps.h"
#include "transforms/reading/ParseInput.h"

namespace mlir::assist {

StandIns findStandIns(ContextPool &pool, StringRef text) {
  StandIns result;
  llvm::StringSet<> noted;
  SyntaxTree tree(text);
  for (const SyntaxChunk &chunk : tree.chunks()) {
    StringRef code = chunk.text();
    if (!OpaqueText::mayNeedStandIns(
            code, [&](StringRef dialect) { return pool.knows(dialect); }))
      continue;
    auto inText = [&](TextRange range) {
      return TextRange{chunk.range.begin + range.begin,
                       chunk.range.begin + range.end};
    };

    ParseInput input(code, {});
    std::optional<CodeError> error = input.parse(pool, ContextPool::Checking);
    bool isUnreadable = error && error->isDoubt;
    if (!isUnreadable && !input.hasOpaqueParts())
      continue;
    for (const UnknownDialect &dialect : input.unknownDialects())
      if (noted.insert(dialect.name).second)
        result.notes.push_back(
            {inText(dialect.range),
             "the dialect '" + dialect.name +
                 "' is not loaded, so its ops are opaque and not checked"});
    if (isUnreadable) {
      result.notes.push_back(
          {inText(lexAt(code, error->offset.value_or(0)).range()),
           error->message + ", so this chunk is not checked"});
      result.edits.push_back({chunk.range, "\n"});
      continue;
    }
    for (const Doubt &suspect : input.suspects())
      result.notes.push_back(
          {inText(lexAt(code, suspect.offset).range()),
           "this op is opaque, since it is not valid without the dialects that "
           "are not loaded: " +
               suspect.reason});
    for (TextEdit &edit : input.opaqueEdits())
      result.edits.push_back({inText(edit.range), std::move(edit.text)});
  }
  return result;
}

void registerStandIns(DialectRegistry &registry) {
  registerOpaqueOps(registry);
}

StringRef standInDialect() { return kStandInMark; }

} // namespace mlir::assist
