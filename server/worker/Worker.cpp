#include "server/worker/Worker.h"
#include "server/protocol/Methods.h"
#include "server/protocol/Service.h"
#include "server/worker/Handlers.h"
#include "server/worker/TaskRunner.h"
#include "transforms/actions/Engine.h"
#include "llvm/ADT/StringSwitch.h"
#include <map>

using namespace std::chrono_literals;
using llvm::StringRef;

namespace mlir::assist {
namespace {

class Worker : public Service {
public:
  Worker(const Setup &setup, const ClientOptions &options, TaskSlot &slot)
      : options(options), tasks(slot),
        engine(setup.registry, setup.extraActions) {}

  void update(const std::string &uri, const TextUpdate &update) override;
  void close(const std::string &uri) override { files.erase(uri); }
  Reply answer(StringRef method, const std::string &uri,
               const Json &params) override;

private:
  const ClientOptions &options;
  TaskRunner tasks;
  Engine engine;
  std::map<std::string, OpenFile> files;
};

void Worker::update(const std::string &uri, const TextUpdate &update) {
  OpenFile &file = files.try_emplace(uri, engine, options, uri).first->second;
  TextRange range = update.rangeIn(file.document.text());
  file.document.replace(range, update.text);
  file.lines.update(file.document.text(), range, update.text.size());
  file.version = update.version;
}

Reply Worker::answer(StringRef method, const std::string &uri,
                     const Json &params) {
  // The router stops waiting for a hover early, and then soon kills the worker
  // without asking which task is to blame.
  tasks.startRequest(params, method == "textDocument/hover"
                                 ? 1000ms
                                 : std::max(options.timeLimit / 10, 1000ms));
  if (method == kActionsMethod)
    return Reply::success(engine.catalogue());
  if (method == kRunRecipeMethod)
    return handleRunRecipe(files.at(uri), params);

  auto *handler = llvm::StringSwitch<decltype(&handleTransform)>(method)
                      .Case("textDocument/codeAction", handleCodeAction)
                      .Case("textDocument/hover", handleHover)
                      .Case(kListMethod, handleList)
                      .Case(kTransformMethod, handleTransform)
                      .Default(nullptr);
  if (!handler)
    return Reply::failure(
        internalError("the worker has no handler for {0}", method));
  llvm::Expected<Json> result = handler(files.at(uri), params);
  return result ? Reply::success(std::move(*result))
                : Reply::failure(result.takeError());
}

} // namespace

void runWorker(Channel &router, const Setup &setup,
               const ClientOptions &options, TaskSlot &slot) {
  Worker worker(setup, options, slot);
  serve(router, worker);
}

} // namespace mlir::assist
