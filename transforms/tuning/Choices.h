// The decisions of a schedule. A schedule asks for each by name as it goes, and
// lists the alternatives, so the space to search is whatever it has asked.

#ifndef MLIR_ASSIST_TRANSFORMS_TUNING_CHOICES_H
#define MLIR_ASSIST_TRANSFORMS_TUNING_CHOICES_H

#include "llvm/ADT/STLExtras.h"
#include <map>
#include <string>
#include <vector>

namespace mlir::assist {

class Choices {
public:
  /// By name. What is left out is the first guess.
  using Picks = std::map<std::string, int64_t>;

  struct Question {
    std::string name;
    /// The likeliest first.
    std::vector<int64_t> options;
    int64_t answer;
  };

  explicit Choices(Picks picks) : picks(std::move(picks)) {}

  /// The picked option, or else the first.
  int64_t choose(const std::string &name, std::vector<int64_t> options) {
    auto picked = picks.find(name);
    int64_t answer =
        picked != picks.end() && llvm::is_contained(options, picked->second)
            ? picked->second
            : options.front();
    if (std::ranges::find(asked, name, &Question::name) == asked.end())
      asked.push_back({name, std::move(options), answer});
    return answer;
  }

  std::vector<Question> asked;

private:
  Picks picks;
};

} // namespace mlir::assist

#endif
