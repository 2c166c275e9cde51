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

Reply handleRunRecipe(OpenFile &file, const Json &params) {
  llvm::Expected<RecipeResult> result =
      file.document.runRecipe(params.at("recipe"));
  if (!result)
    return Reply::failure(result.takeError());

  Json steps = Json::array();
  for (const StepReport &step : result->steps) {
    steps.push_back(
        {{"action", step.action},
         {"applied", describeNotes(step.applied, "summary")},
         {"refused", describeNotes(step.refused, "reason")},
         {"unparsed", step.unparsed},
         {"milliseconds", std::round(step.milliseconds * 10) / 10}});
    if (!step.assumption.empty())
      steps.back()["assumption"] = step.assumption;
  }
  if (!result->refusal)
    return Reply::success({{"edit", makeWorkspaceEdit(file, result->edits)},
                           {"guarantee", result->guarantee.toJson()},
                           {"steps", std::move(steps)}});
  Reply reply = Reply::failure(ErrorCode::RequestFailed, *result->refusal);
  reply.error->data["steps"] = std::move(steps);
  return reply;
}

} // namespace mlir::assist
