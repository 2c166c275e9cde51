// Applies actions to one function, and writes down the recipe that does the
// same.

#ifndef MLIR_ASSIST_TRANSFORMS_TUNING_SCRIPT_H
#define MLIR_ASSIST_TRANSFORMS_TUNING_SCRIPT_H

#include "transforms/recipes/Workbench.h"

namespace mlir::assist {

class Engine;

class Script {
public:
  /// An op, followed through the steps. It converts to null once it is gone.
  class Ref {
  public:
    Ref() = default;
    Ref(const Workbench &bench, Workbench::Slot slot)
        : bench(&bench), slot(slot) {}
    operator Operation *() const { return bench ? bench->opOf(slot) : nullptr; }
    Operation *operator->() const { return *this; }
    Operation &operator*() const { return *bench->opOf(slot); }

  private:
    friend class Script;
    const Workbench *bench = nullptr;
    Workbench::Slot slot = 0;
  };

  /// The handles of a step. False if the step was refused.
  class Outcome {
  public:
    explicit operator bool() const { return refusal.empty(); }
    /// The handle's first op, if it has one.
    Ref operator[](const std::string &handle) const {
      auto found = handles.find(handle);
      return found == handles.end() ? Ref() : found->second.front();
    }

    std::string refusal;
    std::map<std::string, std::vector<Ref>> handles;
  };

  /// `unit` is a function. With `assumesNoAlias`, each action that has that
  /// option gets it.
  Script(Engine &engine, const Unit &unit, bool assumesNoAlias);

  Operation *function() const { return bench.root(); }
  Ref follow(Operation *op);

  /// A refusal changes nothing, and is not written down.
  Outcome apply(StringRef action, Ref target,
                nlohmann::json options = nlohmann::json::object());

  /// Applies the action to every op with one of these names, in one step.
  void applyToAll(StringRef action, ArrayRef<std::string> names,
                  const nlohmann::json &options);
  bool wouldApply(StringRef action, Operation *target,
                  const nlohmann::json &options) const;

  /// The steps so far, as a recipe has them.
  const nlohmann::json &steps() const { return written; }
  Guarantee guarantee() const { return promise; }
  /// The document as the steps leave it. Only the recipe gives the final names.
  llvm::Expected<std::string> text() const;

private:
  nlohmann::json selectorOf(Operation *op);
  nlohmann::json inFunction(nlohmann::json selector) const;

  Engine &engine;
  const Unit &unit;
  bool assumesNoAlias;
  /// The ops of the text that a name tells apart, in the first slots.
  std::vector<const SourceOp *> named;
  Workbench bench;
  DenseMap<Operation *, Ref> followed;
  nlohmann::json written = nlohmann::json::array();
  /// For each step.
  std::vector<Outcome> outcomes;
  Guarantee promise;
};

} // namespace mlir::assist

#endif
