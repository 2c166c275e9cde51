// What the tests of opaque ops share.

#ifndef MLIR_ASSIST_TESTS_CORE_OPAQUESUPPORT_H
#define MLIR_ASSIST_TESTS_CORE_OPAQUESUPPORT_H

#include "tests/core/Support.h"
#include "transforms/recipes/Runner.h"
#include <gmock/gmock.h>

namespace mlir::assist {

/// The edited text, or the reason for the refusal.
inline std::string apply(const std::string &text, StringRef at,
                         StringRef action,
                         const nlohmann::json &options = nullptr) {
  auto change =
      Document(testEngine(), text).transform(text.find(at), action, options);
  if (change)
    return applyEdits(text, change->edits);
  Failure failure = Failure::take(change.takeError());
  EXPECT_EQ(failure.kind, Failure::Kind::Refused) << failure.reason;
  return "refused: " + failure.reason;
}

inline std::string inLoop(const std::string &body) {
  return "acme.kernel @k(%m: memref<8xf32>, %n: index) {\n"
         "  affine.for %i = 0 to 8 {\n" +
         body + "\n  }\n  acme.return\n}\n";
}

inline std::string unrolled(const std::string &body) {
  return apply(inLoop(body), "affine.for", "unroll", {{"factor", 2}});
}

inline std::vector<std::string> titles(const std::string &text) {
  std::vector<std::string> found;
  for (const MenuEntry &entry : Document(testEngine(), text).allEntries())
    if (!entry.refusal && entry.kind == "rewrite")
      found.push_back(entry.title);
  return found;
}

} // namespace mlir::assist

#endif
