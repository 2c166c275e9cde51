// Runs a recipe on many files, with several servers at a time.

#ifndef MLIR_ASSIST_SERVER_CLI_RECIPEPOOL_H
#define MLIR_ASSIST_SERVER_CLI_RECIPEPOOL_H

#include "server/cli/Connection.h"

namespace mlir::assist {

struct RecipeRun {
  std::string path;
  /// Absent if the file cannot be read, which `reply` then says.
  std::optional<SourceFile> file;
  /// To mlir-assist/runRecipe.
  Reply reply;
  Clock::duration time{};
};

/// It has one thread, since servers are forked.
class RecipePool {
public:
  /// `settings` are the servers' initializationOptions.
  RecipePool(const Setup &setup, Json settings, Json recipe, size_t servers)
      : setup(setup), settings(std::move(settings)), recipe(std::move(recipe)),
        lanes(servers) {}

  /// Finds the mistakes that do not depend on a file.
  llvm::Error checkRecipe();

  /// Calls `deliver` in the order of `paths`, and `progress` with the number of
  /// files that have had their reply.
  void run(llvm::ArrayRef<std::string> paths,
           llvm::function_ref<void(RecipeRun)> deliver,
           llvm::function_ref<void(size_t)> progress);

private:
  /// A server, and the file that it is working on.
  struct Lane {
    std::optional<Connection> server;
    std::optional<size_t> index;
    RecipeRun run;
    Clock::time_point started;
  };

  llvm::Error connect(Lane &lane);
  llvm::Error submit(Lane &lane);

  const Setup &setup;
  Json settings, recipe;
  std::vector<Lane> lanes;
};

} // namespace mlir::assist

#endif
