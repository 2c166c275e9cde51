// What an action declares. Menus, hovers, recipes, prompts and the manual all
// come from this.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_ACTION_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_ACTION_H

#include "transforms/actions/Options.h"
#include "transforms/actions/Rewriter.h"
#include "transforms/actions/Site.h"
#include "transforms/reading/Origin.h"
#include "transforms/support/Failure.h"
#include "transforms/support/Guarantee.h"
#include <functional>

namespace mlir::assist {

/// The most ops that one action may create.
constexpr int64_t kMaxNewOps = 100'000;

/// Another way to write the same IR.
struct Respelling {
  /// In the document, sorted and disjoint, and within the chunk of the site.
  std::vector<TextEdit> edits;
  std::string summary;
};

/// A rewrite that has been proven legal.
struct Plan {
  /// For a menu. It ends with the target in brackets: "Unroll by 4 (%sum)".
  std::string title;
  /// Makes the change, sets the handles, and returns a one-line summary. The IR
  /// must be as it was when the plan was made.
  std::function<llvm::Expected<std::string>(Rewriter &)> rewrite;
  /// Whether the proof rests on the option `assume-no-alias`.
  bool assumesNoAlias = false;

  /// In place of `rewrite`, if the action `respells`. The edits are refused
  /// unless the new text reads back as the same IR.
  std::function<llvm::Expected<Respelling>()> respell = nullptr;
  /// The text that the site's cursor chose, if it matters. A recipe quotes it.
  std::string subject = {};
};

using Presets = std::vector<nlohmann::json>;

/// One entry with the default options if `relevant`, else none.
inline Presets presetIf(bool relevant) {
  return relevant ? Presets{nlohmann::json::object()} : Presets();
}

struct Action {
  /// The group of refactorings that an editor lists it under.
  enum class Kind { Rewrite, Extract, Inline };
  /// Which of an op's actions a hover shows. Among equals, it is the first.
  enum class Rank {
    Ordinary,
    /// Before the ordinary ones.
    Preferred,
    /// So too, and if no such action applies, its refusal is shown.
    Featured,
  };

  std::string id;
  std::string title;
  /// For the manual: what it does, where the cursor goes, and when it refuses.
  std::string description, cursor, refusals;
  std::vector<OptionSpec> options = {};
  /// A trailing `N` stands for a number, as in `loopN`.
  std::vector<std::string> handles = {};

  /// Whether `op` is of a kind that the action works on.
  bool (*worksOn)(Operation *op);
  /// The options that a menu offers for such an op. If all are refused, the
  /// first refusal is a near miss. Null keeps the action out of menus.
  Presets (*presets)(Operation *op) = nullptr;
  /// Settles legality without changing the IR. It must be cheap.
  std::function<llvm::Expected<Plan>(const Site &, const Options &)> plan;

  /// Whether it is also offered for the loops around the cursor.
  bool offeredFromWithin = false;
  Exactness exactness = Exactness::Exact;
  Kind kind = Kind::Rewrite;
  Rank rank = Rank::Ordinary;

  /// Whether it works on all the selected ops, not only the first.
  bool takesSelection = false;
  /// Null if it stays within the function around `op`. Otherwise its rewrite
  /// may also change or erase the functions that it reaches, and add others.
  Reach (*reach)(Operation *op) = nullptr;
  /// Whether this run is to get all of the chunk, if that can be read. It may
  /// try the work to find out, so no menu asks. Such an action has the option
  /// of Scope.h.
  bool (*takesChunk)(const Site &, const Options &) = nullptr;

  /// Whether it changes only how the IR is written. Its site then has a unit,
  /// its plan has `respell`, and each of its handles is the site's op.
  bool respells = false;
  /// Whether a rewrite serves the reader, and not the speed of the code.
  bool tidies = false;

  /// These apply almost anywhere, so they are offered only on request, after
  /// the transformations.
  bool isRefactoring() const {
    return kind != Kind::Rewrite || respells || tidies;
  }
};

/// In menu order.
ArrayRef<const Action *> builtinActions();

} // namespace mlir::assist

#endif
