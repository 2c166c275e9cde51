#include "transforms/actions/Engine.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "transforms/actions/NoAlias.h"
#include "transforms/reading/ContextPool.h"

namespace mlir::assist {

void registerUpstreamDialects(DialectRegistry &registry) {
  registerAllDialects(registry);
  registerAllExtensions(registry);
}

Engine::Engine(const DialectRegistry &registry,
               ArrayRef<const Action *> extraActions)
    : table(extraActions), pool(std::make_unique<ContextPool>(registry)) {
  llvm::append_range(table, builtinActions());
}

Engine::~Engine() = default;

llvm::Expected<const Action *> Engine::findAction(StringRef id) const {
  std::vector<std::string> ids;
  for (const Action *action : table) {
    if (action->id == id)
      return action;
    ids.push_back(action->id);
  }
  return badRequest("unknown action {0}{1}", quote(id.str()),
                    suggestSpelling(id, ids));
}

nlohmann::json Engine::catalogue() const {
  nlohmann::json entries = nlohmann::json::array();
  for (const Action *action : table) {
    nlohmann::json options = nlohmann::json::array();
    for (const OptionSpec &option : action->options) {
      options.push_back(option.describe());
      if (option.name == kAssumeNoAlias)
        options.back()["assumption"] = kNoAliasAssumption;
    }
    entries.push_back({{"id", action->id},
                       {"title", action->title},
                       {"description", action->description},
                       {"cursor", action->cursor},
                       {"exactness", exactnessName(action->exactness)},
                       {"refusals", action->refusals},
                       {"handles", action->handles},
                       {"options", std::move(options)}});
  }
  return entries;
}

} // namespace mlir::assist
