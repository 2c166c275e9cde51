#include "transforms/tuning/Subject.h"
#include "transforms/actions/Engine.h"
#include "transforms/tuning/Scheduler.h"

namespace mlir::assist {

std::vector<SyntaxTree::Place> Subject::functionsOf(const SyntaxTree &tree) {
  std::vector<SyntaxTree::Place> places;
  for (const SyntaxChunk &chunk : tree.chunks())
    for (const SyntaxNode *function : chunk.functions)
      places.push_back({&tree, &chunk, function});
  return places;
}

llvm::Expected<std::unique_ptr<Subject>>
Subject::parse(Engine &engine, std::string text, size_t number,
               const ScheduleOptions &options) {
  std::unique_ptr<Subject> subject(
      new Subject(engine, std::move(text), number, options));
  if (llvm::Error error = Unit::parse(engine.contexts(), subject->text,
                                      functionsOf(subject->tree)[number])
                              .moveInto(subject->unit))
    return error;
  return subject;
}

std::unique_ptr<Script> Subject::newScript() const {
  return std::make_unique<Script>(engine, *unit, options.assumeNoAlias);
}

std::unique_ptr<Script> Subject::schedule(Choices &choices) const {
  std::unique_ptr<Script> script = newScript();
  Scheduler(*script, choices, options).scheduleFunction();
  return script;
}

FunctionSource Subject::sourceIn(StringRef edited) const {
  return sourceOfFunction(edited, number);
}

} // namespace mlir::assist
