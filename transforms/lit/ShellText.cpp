#include "transforms/lit/ShellText.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace mlir::assist {

std::string shellQuoted(StringRef text) {
  return "'" + llvm::join(llvm::split(text, '\''), R"('\'')") + "'";
}

namespace {
/// What a shell makes of one character.
struct Character {
  size_t offset;
  bool isQuoted;
  /// The last word to have started that names a program, without its folder.
  StringRef program;
  bool startsProgram;
};
} // namespace

static void forEachCharacter(StringRef command,
                             function_ref<void(Character)> visit) {
  auto endsWord = [](char c) {
    return llvm::isSpace(c) || StringRef("|;&<>").contains(c);
  };
  StringRef program;
  char quote = 0;
  bool awaitsProgram = true, isInWord = false, isEscaped = false;
  for (auto [offset, c] : llvm::enumerate(command)) {
    bool isQuoted = quote || isEscaped, startsProgram = false;
    if (!isQuoted && endsWord(c)) {
      isInWord = false;
      awaitsProgram |=
          c == '|' || c == ';' || command.substr(offset).starts_with("&&");
    } else if (!isInWord && c != '(') {
      isInWord = true;
      StringRef word = command.substr(offset).take_until(endsWord);
      startsProgram = awaitsProgram && !word.starts_with("-") &&
                      !word.contains('=') &&
                      !llvm::is_contained({"not", "env", "!", "{"}, word);
      if (startsProgram) {
        program = llvm::sys::path::filename(word.trim("\"'"));
        awaitsProgram = false;
      }
    }
    visit({offset, isQuoted, program, startsProgram});
    if (std::exchange(isEscaped, false))
      continue;
    if (c == '\\' && quote != '\'')
      isEscaped = true;
    else if (quote ? c == quote : c == '"' || c == '\'')
      quote = quote ? '\0' : c;
  }
}

static bool isFileCheck(StringRef program) {
  return program.rtrim("0123456789").rtrim('-').equals_insensitive("FileCheck");
}

std::string adaptToBash(StringRef command, StringRef watcher) {
  std::string result;
  // For each open parenthesis, whether it is text.
  SmallVector<bool> open;
  forEachCharacter(command, [&](Character at) {
    char c = command[at.offset];
    StringRef before = command.take_front(at.offset),
              rest = command.substr(at.offset);
    if (at.startsProgram && isFileCheck(at.program) &&
        !before.rtrim().ends_with("not") && !before.rtrim().ends_with("!"))
      result += (watcher + " ").str();
    if (!at.isQuoted && c == '#' && before.ends_with(" ") && rest.size() > 1 &&
        llvm::isAlpha(rest[1]))
      result += '\\';
    if (!at.isQuoted && c == '(') {
      bool isInWord = !before.empty() && llvm::isAlnum(before.back());
      bool definesFunction = rest.starts_with("() {");
      open.push_back((!open.empty() && open.back()) ||
                     (isInWord && !definesFunction));
    }
    if (!at.isQuoted && !open.empty() &&
        (c == '(' ? open.back() : c == ')' && open.pop_back_val()))
      result += '\\';
    result += c;
  });
  return result;
}

std::vector<UnknownSubstitution>
unknownSubstitutionsIn(StringRef command, const Substitutions &known) {
  static const llvm::Regex pattern(R"(^%(\{[^ }]+\}|[a-zA-Z_][a-zA-Z0-9_]*))");
  static constexpr StringRef kTextTools[] = {"awk",   "date", "echo", "egrep",
                                             "fgrep", "find", "grep", "printf",
                                             "sed",   "stat"};
  std::vector<UnknownSubstitution> unknown;
  bool followsPercent = false;
  forEachCharacter(command, [&](Character at) {
    followsPercent = command[at.offset] == '%' && !followsPercent;
    SmallVector<StringRef> parts;
    if (!followsPercent || !pattern.match(command.substr(at.offset), &parts))
      return;
    StringRef name = parts[0];
    // Tests make further names by appending to these, as in `%t1`.
    bool isAppendedTo = name.starts_with("%t") || name.starts_with("%s_") ||
                        name.starts_with("%basename_t");
    if (known.isBuiltIn(name) ||
        (isAppendedTo && name.size() <= strlen("%t12")))
      return;
    bool mayBeText = at.isQuoted || isFileCheck(at.program) ||
                     llvm::is_contained(kTextTools, at.program);
    unknown.push_back(
        {name.str(),
         name.starts_with("%{")
             ? !at.isQuoted || !llvm::is_contained(kTextTools, at.program)
             : !isAppendedTo && !mayBeText});
  });
  return unknown;
}

} // namespace mlir::assist
