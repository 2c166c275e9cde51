// The core's front door: text and byte offsets in, text edits out.

#ifndef MLIR_ASSIST_TRANSFORMS_DOCUMENT_DOCUMENT_H
#define MLIR_ASSIST_TRANSFORMS_DOCUMENT_DOCUMENT_H

#include "transforms/support/Failure.h"
#include "transforms/support/Guarantee.h"
#include "transforms/support/Text.h"
#include <map>
#include <memory>
#include <nlohmann/json.hpp>
#include <optional>
#include <vector>

namespace mlir::assist {

class Engine;
class UnitCache;
struct Preview;
struct RecipeResult;

/// One action, with its options, on one op.
struct MenuEntry {
  std::string action;
  /// Names the target: "Unroll by 4 with epilogue (%sum)".
  std::string title;
  nlohmann::json options;
  /// The offset at which `Document::transform` finds the same op.
  size_t target = 0;
  /// Set for a near miss, which must not be applied.
  std::optional<std::string> refusal;
};

struct Change {
  /// Sorted and disjoint, in the text as it is.
  std::vector<TextEdit> edits;
  std::string title;
  std::string summary;
  /// The ops that the action returns, in the edited text.
  std::map<std::string, std::vector<TextRange>> handles;
  Guarantee guarantee;
};

/// UTF-8 text with caches. No request changes the text, and every error is a
/// `Failure`. A leading BOM is part of the text and counts in offsets.
class Document {
public:
  Document(Engine &engine, std::string text);
  ~Document();

  llvm::StringRef text() const { return contents; }
  void replace(TextRange range, llvm::StringRef replacement);

  /// The entries for the op at `offset`, then for the loops around it. Refuses,
  /// with the parser's message, if the code there is not valid. An `exhaustive`
  /// menu has an entry or a refusal for every action that `transform` finds an
  /// op for.
  llvm::Expected<std::vector<MenuEntry>> menu(size_t offset,
                                              bool exhaustive = false);

  /// The entries of every op, in source order. Code that is not valid is
  /// passed over.
  std::vector<MenuEntry> allEntries();

  /// `options` is an object, or null for the defaults.
  llvm::Expected<Change> transform(size_t offset, llvm::StringRef action,
                                   const nlohmann::json &options);

  /// The recipe step that does what `transform` does with these arguments.
  llvm::Expected<nlohmann::json> recipeStep(size_t offset,
                                            llvm::StringRef action,
                                            const nlohmann::json &options);

  llvm::Expected<RecipeResult> runRecipe(const nlohmann::json &recipe);

  /// Null unless `offset` is on the name of a valid op that has something to
  /// show. It lasts until the next preview or edit.
  const Preview *preview(size_t offset);

private:
  Engine &engine;
  std::string contents;
  std::unique_ptr<UnitCache> units;
  /// One that came too late for a hover is in time for the next.
  std::unique_ptr<Preview> lastPreview;
};

} // namespace mlir::assist

#endif
