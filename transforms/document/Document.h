// The core's front door: text and byte offsets in, text edits out.

#ifndef MLIR_ASSIST_TRANSFORMS_DOCUMENT_DOCUMENT_H
#define MLIR_ASSIST_TRANSFORMS_DOCUMENT_DOCUMENT_H

#include "transforms/document/Answers.h"
#include "transforms/support/Failure.h"
#include <memory>

namespace mlir::assist {

class Engine;
class UnitCache;
struct Preview;
struct RecipeResult;
struct ScriptPreview;

/// UTF-8 text with caches. No request changes the text, and every error is a
/// `Failure`. A leading BOM is part of the text and counts in offsets.
class Document {
public:
  Document(Engine &engine, std::string text);
  ~Document();

  llvm::StringRef text() const { return contents; }
  void replace(TextRange range, llvm::StringRef replacement);

  /// The entries for the op at `cursor`, then for the loops around it. Refuses,
  /// with the parser's message, if the code there is not valid.
  llvm::Expected<std::vector<MenuEntry>>
  menu(Cursor cursor, MenuSize size = MenuSize::WithRefactorings);

  /// The entries of every op, in source order. Code that is not valid is
  /// passed over.
  std::vector<MenuEntry> allEntries(bool withRefactorings = false);

  /// `options` is an object, or null for the defaults.
  llvm::Expected<Change> transform(Cursor cursor, llvm::StringRef action,
                                   const nlohmann::json &options);

  /// The change that an enabled entry makes, for a menu or hover that must
  /// survive its failure.
  llvm::Expected<Change> tryEntry(const MenuEntry &entry);

  /// The recipe step that does what `transform` does with these arguments.
  llvm::Expected<nlohmann::json> recipeStep(Cursor cursor,
                                            llvm::StringRef action,
                                            const nlohmann::json &options);

  llvm::Expected<RecipeResult> runRecipe(const nlohmann::json &recipe);

  /// Runs the text's transform script up to the op at `offset`, or else all of
  /// it. `payload` is the text to run it on, if that is not this one.
  llvm::Expected<ScriptPreview>
  previewScript(std::optional<size_t> offset,
                std::optional<llvm::StringRef> payload);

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
