// One function of a text, parsed, and what schedules make of it.

#ifndef MLIR_ASSIST_TRANSFORMS_TUNING_SUBJECT_H
#define MLIR_ASSIST_TRANSFORMS_TUNING_SUBJECT_H

#include "transforms/execution/FunctionPairs.h"
#include "transforms/tuning/Choices.h"
#include "transforms/tuning/ScheduleOptions.h"
#include "transforms/tuning/Script.h"

namespace mlir::assist {

class Subject {
public:
  /// Takes the function with this number among all of the text.
  static llvm::Expected<std::unique_ptr<Subject>>
  parse(Engine &engine, std::string text, size_t number,
        const ScheduleOptions &options);

  /// The functions of a tree, in order.
  static std::vector<SyntaxTree::Place> functionsOf(const SyntaxTree &tree);

  std::unique_ptr<Script> newScript() const;
  std::unique_ptr<Script> schedule(Choices &choices) const;

  /// The function in `edited`, a later version of the text.
  FunctionSource sourceIn(StringRef edited) const;

  const std::string text;

private:
  Subject(Engine &engine, std::string text, size_t number,
          const ScheduleOptions &options)
      : text(std::move(text)), engine(engine), options(options),
        tree(this->text), number(number) {}

  Engine &engine;
  const ScheduleOptions &options;
  SyntaxTree tree;
  size_t number;
  std::unique_ptr<Unit> unit;
};

} // namespace mlir::assist

#endif
