// A file of tests/cases with a few random changes. The cases lie near the edge
// of what is legal, so their neighbours lie on both sides of it.

#include "tests/random/Families.h"
#include "tests/random/Parsing.h"
#include "transforms/syntax/Lexer.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include <regex>

namespace mlir::assist {
namespace {

/// Those that have a kernel and need no other dialects, in a fixed order.
Strings readCases() {
  Strings paths, texts;
  std::error_code error;
  for (llvm::sys::fs::recursive_directory_iterator
           file(SOURCE_DIR "/tests/cases", error),
       end;
       file != end && !error; file.increment(error))
    if (StringRef(file->path()).ends_with(".mlir"))
      paths.push_back(file->path());
  llvm::sort(paths);
  for (const std::string &path : paths)
    if (auto file = llvm::MemoryBuffer::getFile(path))
      if (StringRef text = (*file)->getBuffer();
          text.contains("func.func @kernel(") && isValid(text))
        texts.push_back(text.str());
  if (texts.empty())
    llvm::report_fatal_error("found no cases in " SOURCE_DIR "/tests/cases");
  return texts;
}

/// Each change may well give invalid code.
class Mutator {
public:
  Mutator(Random &random, StringRef text) : random(random), text(text) {}

  std::string mutate() {
    return (
        this->*random.pick(
                   {&Mutator::changeNumberEverywhere,
                    &Mutator::changeNumberEverywhere, &Mutator::changeOneNumber,
                    &Mutator::changeOneNumber, &Mutator::makeSizeDynamic,
                    &Mutator::changeElementType, &Mutator::changeOperand,
                    &Mutator::changeOperand, &Mutator::changeOp,
                    &Mutator::swapNeighbours, &Mutator::changeLines}))();
  }

private:
  /// The matches of the pattern's first group, outside comments.
  std::vector<TextRange> find(const std::string &pattern) const {
    std::string code = text.str();
    for (StringRef comment : commentsIn(text))
      code.replace(comment.data() - text.data(), comment.size(), comment.size(),
                   ' ');
    std::vector<TextRange> ranges;
    std::regex regex(pattern);
    for (std::sregex_iterator match(code.begin(), code.end(), regex), end;
         match != end; ++match) {
      size_t begin = match->position(1);
      ranges.push_back({begin, begin + match->length(1)});
    }
    return ranges;
  }

  std::string at(TextRange range) const {
    return text.slice(range.begin, range.end).str();
  }

  /// Replaces one match, or all that are spelled like it.
  std::string replace(const std::string &pattern, bool everywhere,
                      function_ref<std::string(const std::string &)> change) {
    std::vector<TextRange> ranges = find(pattern);
    if (ranges.empty())
      return text.str();
    TextRange chosen = random.pick(ranges);
    std::string replacement = change(at(chosen));
    std::vector<TextEdit> edits;
    for (TextRange range : ranges)
      if (everywhere ? at(range) == at(chosen) : range.begin == chosen.begin)
        edits.push_back({range, replacement});
    return applyEdits(text, edits);
  }

  std::string changeNumber(bool everywhere) {
    return replace(R"([ <\[(x](\d{1,4})(?![\d.]))", everywhere,
                   [&](const std::string &old) {
                     int64_t n = std::stoi(old);
                     return std::to_string(random.pick<int64_t>(
                         {0, 1, n - 1, n + 1, n + 1, n / 2, 2 * n}));
                   });
  }
  std::string changeNumberEverywhere() { return changeNumber(true); }
  std::string changeOneNumber() { return changeNumber(false); }

  std::string makeSizeDynamic() {
    return replace(R"([<x](\d+)(?=x))", true,
                   [](const std::string &) { return "?"; });
  }

  std::string changeElementType() {
    if (random.oneIn(2))
      return replace(
          R"([ <x(]([fi](?:8|16|32|64))\b)", true, [&](const std::string &old) {
            return old[0] == 'f'
                       ? random.pick({"f16", "f32", "f64"})
                       : random.pick({"i1", "i4", "i8", "i32", "i64"});
          });
    std::string integers = text.str();
    for (auto [from, to] :
         {std::pair("f32", random.pick({"i1", "i4", "i8", "i32"})),
          {R"((arith\.(add|sub|mul))f)", "$1i"},
          {R"((arith\.constant (dense<)?-?\d+)\.[\de+]+)", "$1"}})
      integers = std::regex_replace(integers, std::regex(from), to);
    return integers;
  }

  std::string changeOperand() {
    const char *value = R"((%\w+(?:#\d)?))";
    std::vector<TextRange> values = find(value);
    return replace(value, false, [&](const std::string &) {
      return at(random.pick(values));
    });
  }

  std::string changeOp() {
    return replace(
        R"(arith\.(\w+) %\w+, %)", false, [&](const std::string &old) {
          return old.back() == 'f'
                     ? random.pick({"addf", "subf", "mulf", "maximumf"})
                     : random.pick(
                           {"addi", "subi", "muli", "xori", "maxsi", "remui"});
        });
  }

  /// Two subscripts, operands or sizes.
  std::string swapNeighbours() {
    return replace(R"([(\[ ](%?\w+, %?\w+)(?=[,)\] ]))", false,
                   [](const std::string &old) {
                     auto [first, second] = StringRef(old).split(", ");
                     return format("{0}, {1}", second, first);
                   });
  }

  /// Swaps two lines of code, or drops or repeats the second.
  std::string changeLines() {
    return replace(
        R"(\n(  +\S.*\n  +\S.*)(?=\n))", false, [&](const std::string &old) {
          auto [first, second] = StringRef(old).split('\n');
          // A shared output that nothing writes has no one meaning in place.
          if (second.contains("parallel_insert_slice"))
            return old;
          return format(
              random.pick({"{1}\n{0}", "{1}\n{0}", "{0}", "{0}\n{1}\n{1}"}),
              first, second);
        });
  }

  Random &random;
  StringRef text;
};

} // namespace

void writeMutatedCase(Program &p) {
  constexpr int kMaxTries = 40;
  static const Strings cases = readCases();
  std::string text = p.pick(cases);
  for (int left = p.between(1, 4), tries = 0; left && tries < kMaxTries;
       ++tries) {
    std::string changed = Mutator(p, text).mutate();
    if (changed != text && isValid(changed)) {
      text = changed;
      --left;
    }
  }
  p.replaceWith(text);
}

} // namespace mlir::assist
