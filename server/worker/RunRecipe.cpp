// mlir-assist/runRecipe: many actions, as one edit.

#include "server/worker/Handlers.h"
#include "transforms/recipes/Runner.h"
#include <cmath>

namespace mlir::assist {

static Json describeNotes(llvm::ArrayRef<StepReport::Note> notes,
                          const char *key) {
  Json list = Json::array();
  for (const StepReport::Note &note : notes) {
    list.push_back({{key, note.text}});
    if (note.line)
      list.back()["line"] = *note.line;
  }
  return list;
}

Reply handleRunRecipe(OpenFile &file, const RunRecipeParams &params) {
  llvm::Expected<RecipeResult> result = file.document.runRecipe(params.recipe);
  if (!result)
    return Reply::failure(result.takeError());

  std::vector<StepResult> steps;
  for (const StepReport &step : result->steps) {
    steps.push_back({step.action, describeNotes(step.applied, "summary"),
                     describeNotes(step.refused, "reason"), step.unparsed,
                     std::round(step.milliseconds * 10) / 10});
    if (!step.assumption.empty())
      steps.back().assumption = step.assumption;
  }
  if (!result->refusal)
    return Reply::success(RunRecipeResult{file.makeEdit(result->edits),
                                          result->guarantee.toJson(),
                                          std::move(steps)});
  Reply reply = Reply::failure(ErrorCode::RequestFailed, *result->refusal);
  reply.error->data["steps"] = std::move(steps);
  return reply;
}

} // namespace mlir::assist
