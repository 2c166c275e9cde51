#include "transforms/syntax/Dump.h"
#include "transforms/syntax/RunLines.h"
#include "transforms/syntax/SyntaxTree.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace mlir::assist {

constexpr llvm::StringLiteral kBannerStart = "// -----// IR Dump ";

std::optional<Banner> Banner::read(StringRef line) {
  line.consume_front(kByteOrderMark);
  line = line.trim();
  if (!line.consume_front(kBannerStart))
    return std::nullopt;
  line.consume_back("//----- //");
  line = line.rtrim();
  Banner banner;
  banner.isAfter = !line.consume_front("Before ");
  line.consume_front("After ");
  // --mlir-print-ir-module-scope adds `('func.func' operation: @main)`.
  if (auto [front, scope] = line.rsplit(" ('"); scope.consume_back(")")) {
    line = front;
    banner.anchor = scope.contains(": @") ? scope.split(": ").second
                                          : scope.split('\'').first;
  }
  // `CSE (cse)` up to MLIR 22, and `CSE: cse{options}` after it.
  StringRef name = line, flag;
  if (line.contains(": "))
    std::tie(name, flag) = line.split(": ");
  else if (line.ends_with(")"))
    std::tie(name, flag) = line.rsplit(" (");
  flag = flag.take_front(flag.find_first_of("{) "));
  banner.hasFailed = name.consume_back(" Failed");
  banner.pass = flag.empty() ? name : flag;
  return banner;
}

std::string DumpSection::anchor() const {
  if (banner.anchor.empty())
    return op.symbol.empty() ? "" : "@" + op.symbol.str();
  return banner.anchor == "builtin.module" ? "" : banner.anchor.str();
}

MessageKind messageKindOf(StringRef line) {
  if (line.empty() || StringRef(" \t#!}^%").contains(line.front()) ||
      line.starts_with("//"))
    return MessageKind::None;
  // An op's string may hold any words, but a location's string comes first.
  if (!line.starts_with("loc("))
    line = line.split('"').first;
  auto hasAny = [&](std::initializer_list<StringRef> words) {
    return llvm::any_of(words, [&](StringRef it) { return line.contains(it); });
  };
  if (hasAny({"PLEASE submit a bug report", "Stack dump:", "LLVM ERROR",
              "Assertion `", "UNREACHABLE executed", "Segmentation fault"}))
    return MessageKind::Crash;
  if (hasAny({"error: "}))
    return MessageKind::Error;
  return hasAny({"warning: ", "remark: "}) ? MessageKind::Remark
                                           : MessageKind::None;
}

StringRef fullOpName(StringRef written) {
  return llvm::StringSwitch<StringRef>(written)
      .Case("module", "builtin.module")
      .Case("unrealized_conversion_cast", "builtin.unrealized_conversion_cast")
      .Case("return", "func.return")
      .Case("call", "func.call")
      .Case("call_indirect", "func.call_indirect")
      .Case("constant", "func.constant")
      .Default(written);
}

StringRef printedOpName(StringRef line) {
  Token token = lexAt(line, 0);
  bool hasResults = token.kind == Token::Value;
  if (hasResults) {
    size_t equals = line.find(" = ");
    if (equals == StringRef::npos)
      return "";
    token = lexAt(line, equals + 2);
  }
  if (!token.isName() && token.kind != Token::String)
    return "";
  StringRef name = fullOpName(token.unquoted());
  return hasResults || name.contains('.') ? name : "";
}

static size_t indentOf(StringRef line) {
  size_t indent = 0;
  while (indent < line.size() && (line[indent] == ' ' || line[indent] == '\t'))
    ++indent;
  return indent;
}

static bool isBlank(StringRef line) {
  size_t indent = indentOf(line);
  return indent == line.size() || line[indent] == '\n' || line[indent] == '\r';
}

static bool isAlias(StringRef line) {
  return line.starts_with("#") || line.starts_with("!");
}

static bool opensRegion(StringRef line) {
  Token last;
  for (Token token = lexCodeAt(line, 0); token;
       token = lexCodeAt(line, token.end()))
    last = token;
  return last.is("{");
}

static TextRange rangeOf(StringRef part, StringRef text) {
  size_t begin = part.data() - text.data();
  return {begin, begin + part.size()};
}

static PrintedOp opStartingAt(StringRef line, StringRef text) {
  PrintedOp op{printedOpName(line), "", rangeOf(line, text), indentOf(line)};
  StringRef generic = line.split("sym_name = ").second;
  Token token = lexAt(line, 0);
  while (token.kind == Token::Word)
    token = lexAt(line, token.end());
  op.symbol = token.kind == Token::Symbol ? token.unquoted()
                                          : lexAt(generic, 0).unquoted();
  return op;
}

/// Takes the op that starts `rest` off it. One that is cut short ends at a
/// message.
static PrintedOp takeOp(StringRef &rest, StringRef text) {
  StringRef first = takeLine(rest);
  PrintedOp op = opStartingAt(first, text);
  bool isOpen = opensRegion(first);
  for (StringRef ahead = rest; !ahead.empty();) {
    StringRef line = takeLine(ahead);
    if (isOpen && isBlank(line))
      continue;
    size_t indent = indentOf(line);
    if (isOpen ? messageKindOf(line) != MessageKind::None
               : isBlank(line) || indent <= op.indent)
      break;
    if (!isOpen || (indent <= op.indent && line[indent] == '}'))
      isOpen = opensRegion(line);
    rest = ahead;
    op.lines.end = rangeOf(line, text).end;
  }
  return op;
}

/// `rest` starts below the banner.
static void readCode(DumpSection &section, StringRef rest, StringRef text) {
  auto offset = [&] { return rangeOf(rest, text).begin; };
  auto nextLine = [&] { return rest.take_front(rest.find('\n')); };
  auto skipWhile = [&](function_ref<bool(StringRef)> test) {
    while (!rest.empty() && test(nextLine()))
      takeLine(rest);
  };
  section.code.begin = offset();
  skipWhile([](StringRef line) {
    return isBlank(line) || isAlias(line) || line.starts_with("//");
  });
  section.op.lines = {offset(), offset()};
  if (!rest.empty() && messageKindOf(nextLine()) == MessageKind::None)
    section.op = takeOp(rest, text);
  skipWhile(isAlias);
  section.code.end = offset();
  skipWhile(isBlank);
  if (size_t end = rest.starts_with("{-#") ? rest.find("#-}") : StringRef::npos;
      end != StringRef::npos) {
    section.resources.begin = offset();
    rest = rest.drop_front(end);
    takeLine(rest);
    section.code.end = section.resources.end = offset();
  }
  section.rest = {section.code.end, rangeOf(rest, text).end};
}

/// The start of the next line that is a banner, or the end of the text.
static size_t findBanner(StringRef text, size_t from) {
  for (size_t at = from; (at = text.find(kBannerStart, at)) != StringRef::npos;
       ++at) {
    StringRef before = text.take_front(at);
    if (before.empty() || before.back() == '\n' || before == kByteOrderMark)
      return at;
  }
  return text.size();
}

std::vector<DumpSection> dumpSectionsOf(StringRef text) {
  std::vector<DumpSection> sections;
  for (size_t begin = findBanner(text, 0); begin < text.size();) {
    StringRef rest = text.slice(begin, findBanner(text, begin + 1));
    begin += rest.size();
    StringRef line = takeLine(rest).rtrim();
    DumpSection &section = sections.emplace_back();
    section.banner = Banner::read(line).value_or(Banner{line});
    section.bannerLine = rangeOf(line, text);
    readCode(section, rest, text);
  }
  return sections;
}

bool isDump(StringRef text) {
  // A test's RUN lines come early.
  constexpr size_t kSearchedBytes = 64 << 10;
  return runCommandsIn(text.take_front(kSearchedBytes)).empty() &&
         findBanner(text, 0) < text.size();
}

std::vector<DumpSection> dumpSectionsOf(const SyntaxTree &tree) {
  StringRef text = tree.text();
  // A chunk ends where the next one's marker starts.
  bool hasBanner = llvm::any_of(tree.chunks(), [&](const SyntaxChunk &chunk) {
    return text.substr(chunk.range.end).starts_with(kBannerStart);
  });
  if (!hasBanner || !isDump(text))
    return {};
  return dumpSectionsOf(text);
}

std::vector<PrintedOp> printedOpsIn(StringRef text, const PrintedOp &outer,
                                    ArrayRef<StringRef> names) {
  std::vector<PrintedOp> ops;
  SmallVector<size_t> open;
  StringRef rest = outer.lines.in(text);
  takeLine(rest);
  while (!rest.empty()) {
    StringRef line = takeLine(rest);
    if (isBlank(line))
      continue;
    size_t indent = indentOf(line);
    char first = line[indent];
    bool continues = first == '}' || first == '^' || first == ')';
    while (!open.empty() && indent < ops[open.back()].indent + !continues)
      open.pop_back();
    // Nothing with results is a function or a module.
    if (first != '%' && !continues &&
        llvm::is_contained(names, printedOpName(line))) {
      open.push_back(ops.size());
      ops.push_back(opStartingAt(line, text));
    }
    for (size_t index : open)
      ops[index].lines.end = rangeOf(line, text).end;
  }
  return ops;
}

std::vector<std::pair<StringRef, StringRef>>
aliasesOf(StringRef text, const DumpSection &section) {
  std::vector<std::pair<StringRef, StringRef>> aliases;
  for (StringRef rest : {text.slice(section.code.begin, section.op.lines.begin),
                         text.slice(section.op.lines.end, section.code.end)})
    while (isAlias(rest))
      if (auto [name, value] = takeLine(rest).split(" = "); !value.empty())
        aliases.emplace_back(name, value.rtrim());
  return aliases;
}

} // namespace mlir::assist
