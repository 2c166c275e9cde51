#include "server/cli/RecipePool.h"
#include "server/protocol/Methods.h"
#include "transforms/support/Failure.h"
#include <map>

using llvm::Error;

namespace mlir::assist {

Error RecipePool::connect(Lane &lane) {
  // Reading is what shows that a server has died.
  if (lane.server)
    lane.server->takeReply();
  if (lane.server && !lane.server->channel().inputEnded())
    return Error::success();
  llvm::Expected<Connection> server = Connection::start(setup, settings);
  if (!server)
    return server.takeError();
  lane.server.emplace(std::move(*server));
  return Error::success();
}

Error RecipePool::checkRecipe() {
  if (Error error = connect(lanes.front()))
    return error;
  Connection &server = *lanes.front().server;
  SourceFile empty;
  empty.uri = "untitled:empty";
  return llvm::handleErrors(
      server.call(kRunRecipeMethod, RunRecipeParams{server.open(empty), recipe})
          .takeError(),
      [](std::unique_ptr<Failure> failure) {
        return failure->kind == Failure::Kind::Refused
                   ? Error::success()
                   : Error(std::move(failure));
      });
}

Error RecipePool::submit(Lane &lane) {
  if (Error error = SourceFile::read(lane.run.path).moveInto(lane.run.file))
    return error;
  if (Error error = connect(lane))
    return error;
  lane.started = Clock::now();
  lane.server->send(kRunRecipeMethod,
                    RunRecipeParams{lane.server->open(*lane.run.file), recipe});
  lane.server->close(*lane.run.file);
  return Error::success();
}

void RecipePool::run(llvm::ArrayRef<std::string> paths,
                     llvm::function_ref<void(RecipeRun)> deliver,
                     llvm::function_ref<void(size_t)> progress) {
  std::map<size_t, RecipeRun> finished;
  size_t started = 0, delivered = 0;
  auto finish = [&](Lane &lane, Reply reply) {
    lane.run.reply = std::move(reply);
    finished[*std::exchange(lane.index, std::nullopt)] = std::move(lane.run);
  };
  while (delivered < paths.size()) {
    std::vector<const Channel *> busy;
    for (Lane &lane : lanes) {
      if (auto reply = lane.index ? lane.server->takeReply() : std::nullopt) {
        lane.run.time = Clock::now() - lane.started;
        finish(lane, std::move(*reply));
      }
      while (!lane.index && started < paths.size()) {
        lane.run = {paths[started]};
        lane.index = started++;
        if (Error error = submit(lane))
          finish(lane, Reply::failure(std::move(error)));
      }
      if (lane.index)
        busy.push_back(&lane.server->channel());
    }
    for (; finished.contains(delivered); ++delivered)
      deliver(std::move(finished.extract(delivered).mapped()));
    progress(delivered + finished.size());
    if (!busy.empty())
      Channel::wait(busy);
  }
}

} // namespace mlir::assist
