#include "server/worker/Worker.h"
#include "server/process/Confinement.h"
#include "server/process/Service.h"
#include "server/process/TaskRunner.h"
#include "server/protocol/Methods.h"
#include "server/worker/Handlers.h"
#include "transforms/actions/Engine.h"
#include <map>

using namespace std::chrono_literals;
using llvm::StringRef;

namespace mlir::assist {
namespace {

class Worker : public Service {
public:
  Worker(const Setup &setup, const ClientOptions &options, TaskSlot &slot)
      : options(options), tasks(slot, confineThisProcess()),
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
  OpenFile &file = files.at(uri);
  if (method == "textDocument/codeAction")
    return Reply::of(handleCodeAction(file, params));
  if (method == "textDocument/hover")
    return Reply::of(handleHover(file, params));
  if (method == kListMethod)
    return Reply::of(handleList(file, params));
  if (method == kRunScriptMethod)
    return Reply::of(handleRunScript(file, params));
  if (method == kRunRecipeMethod)
    return handleRunRecipe(file, params);
  assert(method == kTransformMethod && "the router sends nothing else");
  return Reply::of(handleTransform(file, params));
}

} // namespace

void runWorker(Channel &router, const Setup &setup,
               const ClientOptions &options, TaskSlot &slot) {
  Worker worker(setup, options, slot);
  serve(router, worker);
}

} // namespace mlir::assist
