// The input is a recipe. It must give its steps or a bad request.

#include "tests/core/Support.h"
#include "tests/fuzz/Targets.h"
#include "transforms/recipes/Recipe.h"

namespace mlir::assist {

void fuzzRecipes(StringRef input) {
  auto recipe = nlohmann::json::parse(input.begin(), input.end(), nullptr,
                                      /*allow_exceptions=*/false);
  if (recipe.is_discarded())
    return;
  auto steps = parseRecipe(testEngine(), recipe);
  if (!steps) {
    Failure failure = Failure::take(steps.takeError());
    StringRef reason = failure.reason;
    return require(
        failure.kind == Failure::Kind::BadRequest &&
            (reason.starts_with("recipe: ") || reason.starts_with("step ")),
        "a mistake is a bad request that says where: " + failure.reason);
  }
  require(steps->size() == recipe["steps"].size(), "no step is lost");
  for (auto [index, step] : llvm::enumerate(*steps)) {
    require(step.id() == recipe["steps"][index]["action"].get<std::string>(),
            "a step has its action");
    for (const auto &handle : {step.at.handle, step.at.within})
      require(!handle || (handle->step < index &&
                          StringRef(handle->spelling).split('.').first ==
                              (*steps)[handle->step].as),
              "a handle belongs to the earlier step that it names");
  }
}

} // namespace mlir::assist
