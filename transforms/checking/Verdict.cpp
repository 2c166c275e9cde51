#include "transforms/checking/Verdict.h"
#include "transforms/support/LineDiff.h"
#include "transforms/writeback/Expectations.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::assist {
namespace {

bool isOnTarget(StringRef text, const Expectation &expectation,
                const Emission &emission) {
  if (!emission.offset)
    return expectation.designator.in(text) == "@unknown";
  return expectation.target && lineStart(text, *expectation.target) ==
                                   lineStart(text, *emission.offset);
}

/// An expectation has one line.
StringRef wordingOf(const Emission &emission) {
  return StringRef(emission.message).take_until([](char c) {
    return c == '\n' || c == '\r';
  });
}

Fix removal(StringRef text, const Expectation &it) {
  size_t begin = it.tag.begin, end = it.comment.end;
  if (text.slice(it.comment.begin, begin).ltrim("/ \t").empty())
    begin = it.comment.begin;
  size_t line = lineStart(text, begin);
  if (line == 0 && text.starts_with(kByteOrderMark))
    line = kByteOrderMark.size();
  begin = line + text.slice(line, begin).rtrim(" \t").size();
  if (begin == line && end < text.size())
    end += lineBreakAt(text, end).size();
  return {"Remove this expectation", {{{begin, end}, ""}}};
}

} // namespace

bool isMetBy(StringRef text, const Expectation &expectation,
             const Emission &emission) {
  return expectation.severity(text) == emission.severity &&
         isOnTarget(text, expectation, emission) &&
         expectation.matches(text, emission.message);
}

Verdict::Verdict(StringRef text, ArrayRef<Expectation> expectations,
                 std::vector<Emission> given)
    : text(text), emissions(std::move(given)) {
  for (const Expectation &expectation : expectations)
    unmet.push_back({&expectation});
  // The first that matches takes a diagnostic, even if it has one already.
  SmallVector<bool> isMet(expectations.size());
  for (const Emission &emission : emissions) {
    bool isTaken = false;
    for (auto [it, met] : llvm::zip(unmet, isMet))
      if (isMetBy(text, *it.expectation, emission))
        (std::exchange(isTaken, true) ? it.isDuplicate : met) = true;
    if (!isTaken)
      unexpected.push_back(&emission);
  }
  llvm::erase_if(unmet, [&](const Unmet &it) {
    return isMet[it.expectation - expectations.data()];
  });

  // Two of the three must agree. The text is the best witness.
  enum Differs { Severity, Line, Text };
  std::vector<const Emission *> free = unexpected;
  for (Differs differs : {Severity, Line, Text})
    for (Unmet &it : unmet) {
      auto nearest = llvm::find_if(free, [&](const Emission *emission) {
        const Expectation &wanted = *it.expectation;
        return !it.nearest && emission->offset &&
               (differs == Severity ||
                wanted.severity(text) == emission->severity) &&
               (differs == Line || isOnTarget(text, wanted, *emission)) &&
               (differs == Text || wanted.matches(text, emission->message));
      });
      if (nearest != free.end())
        it.nearest = *nearest, free.erase(nearest);
    }
}

bool Verdict::hasError() const {
  return llvm::any_of(
      emissions, [](const Emission &it) { return it.severity == "error"; });
}

const Emission *Verdict::unexpectedError() const {
  auto error = llvm::find_if(
      unexpected, [](const Emission *it) { return it->severity == "error"; });
  return error == unexpected.end() ? nullptr : *error;
}

const Emission &Verdict::parentOf(const Emission &emission) const {
  const Emission *parent = &emission;
  while (parent->severity == "note" && parent != emissions.data())
    --parent;
  return *parent;
}

Fix Verdict::mend(const Unmet &it, const LineIndex &lines) const {
  const Expectation &old = *it.expectation;
  if (!it.nearest)
    return removal(text, old);
  const Emission &real = *it.nearest;
  std::string tag = ("expected-" + real.severity).str();
  if (old.severity(text) != real.severity) {
    tag += old.isRegex(text) ? "-re" : "";
    return {"Change to " + tag, {{old.tag, tag}}};
  }
  if (!isOnTarget(text, old, real)) {
    ptrdiff_t line = lines.lineAt(*real.offset),
              distance = line - lines.lineAt(old.comment.begin);
    return {llvm::formatv("Expect it on line {0}", line + 1),
            {{old.designator,
              (distance < 0 ? "@" : "@+") + std::to_string(distance)}}};
  }
  Fix fix{"Expect the message that MLIR gives", {}};
  if (old.isRegex(text))
    fix.edits.push_back({old.tag, tag});
  fix.edits.push_back({old.message, wordingOf(real).str()});
  return fix;
}

Fix Verdict::expect(const Emission &emission) const {
  std::map<size_t, SmallVector<const Emission *, 1>> byLine;
  for (const Emission *it : unexpected) {
    auto isMendable = [&](const Unmet &other) { return other.nearest == it; };
    if (!it->offset || (it != &emission && (&parentOf(*it) != &emission ||
                                            llvm::any_of(unmet, isMendable))))
      continue;
    // Of two that match one diagnostic, the second is never met.
    auto &others = byLine[lineStart(text, *it->offset)];
    if (llvm::none_of(others, [&](const Emission *other) {
          return other->severity == it->severity &&
                 wordingOf(*it).contains(wordingOf(*other));
        }))
      others.push_back(it);
  }
  Fix fix{"Add expected-* diagnostic checks", {}};
  for (const auto &[line, all] : byLine) {
    // `@below` would pass over a line that has an expectation of its own.
    bool counts = expectationOn(text, line).has_value();
    std::string comments;
    for (auto [index, it] : llvm::enumerate(all))
      comments += llvm::formatv(
          "{0}// expected-{1} @{2} {{{{{3}}}{4}", indentAt(text, line),
          it->severity,
          counts ? "+" + std::to_string(all.size() - index) : "below",
          wordingOf(*it), lineBreakAt(text, line));
    size_t at = line == 0 && text.starts_with(kByteOrderMark)
                    ? kByteOrderMark.size()
                    : line;
    fix.edits.push_back({{at, at}, comments});
  }
  return fix;
}

llvm::Error keepExpectationsAimed(StringRef text, Fix &fix) {
  std::vector<Expectation> others = expectationsIn(text);
  llvm::erase_if(others, [&](const Expectation &it) {
    return llvm::any_of(fix.edits, [&](const TextEdit &edit) {
      return edit.range.begin < it.comment.end &&
             edit.range.end > it.comment.begin;
    });
  });
  if (others.empty())
    return llvm::Error::success();
  std::string after = applyEdits(text, fix.edits);
  llvm::Expected<std::vector<TextEdit>> renumberings =
      renumberExpectations(text, others, fix.edits, {}, after);
  if (!renumberings)
    return renumberings.takeError();
  if (!renumberings->empty())
    fix.edits = diffAsEdits(text, applyEdits(after, *renumberings));
  return llvm::Error::success();
}

} // namespace mlir::assist
