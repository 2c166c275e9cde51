#include "transforms/updating/OutputChecks.h"
#include "transforms/updating/Pattern.h"
#include "transforms/updating/Variables.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include <map>

namespace mlir::assist {
namespace {

/// Whether a chunk is MLIR, and not what a program or a translation printed.
bool isCode(const SyntaxChunk &chunk) {
  return llvm::all_of(chunk.regions().front().nodes(), [](const auto &node) {
    return node.kind == SyntaxNode::Op
               ? node.isModule || node.opName().contains('.')
               : node.kind != SyntaxNode::Stray;
  });
}

bool isScript(const SyntaxNode *function) {
  return function->opName().starts_with("transform.");
}

/// Whether a line that opens or closes a module says no more than that.
bool isBareModuleLine(StringRef line) {
  std::string text = withoutBlanks(line);
  return llvm::is_contained({"module{", "builtin.module{", "}",
                             "\"builtin.module\"()({", "}):()->()",
                             "moduleattributes{transform.with_named_sequence}{",
                             "}){transform.with_named_sequence}:()->()"},
                            StringRef(text));
}

/// Whether more digits would make it another number or type.
bool isOpenEnded(Token last) {
  return last.is("i1") || (last.kind == Token::Word && !last.isName());
}

/// As `} {unroll}` does.
bool hasAttributesAfterRegion(const SyntaxNode *function) {
  return function &&
         llvm::any_of(llvm::split(function->text(), '\n'), [](StringRef line) {
           return line.ltrim().starts_with("} {");
         });
}

/// A line of output that has more than blanks and comments.
struct Line {
  size_t number;
  /// Without its indentation and its comment.
  TextRange range;
  size_t indent;
  bool hasComment, endsInBlank;
  SmallVector<Token, 16> tokens;
  /// The labelled op that it is in, and the innermost node at its start.
  const SyntaxNode *function, *node;
  bool isCode;

  StringRef endAnchor() const { return endsInBlank ? " *$" : "$"; }
  bool startsNode() const { return node->range.begin == range.begin; }
  bool definesAlias() const {
    return node->kind == SyntaxNode::Alias && startsNode();
  }
  /// It may gain results or attributes.
  bool isDeclaration() const {
    return node == function && node->regions().empty();
  }
  bool isOfModule() const { return isCode && !function && node->isModule; }
  /// An op outside functions, for which the module is all the context there is.
  bool isLooseCode() const {
    return !function && node->kind == SyntaxNode::Op && !node->isModule &&
           !node->symbol();
  }
};

/// Shared by the chunks of one output.
class Origins {
public:
  Origins(const SyntaxTree &output, const SyntaxTree &source);

  const Scopes &scopesOf(const SyntaxNode &node) {
    const SyntaxChunk *chunk = source.placeAt(node.range.begin).chunk;
    return scopes.try_emplace(chunk, *chunk).first->second;
  }
  /// The chunk of the source that the output at `offset` stems from.
  size_t chunkAt(size_t offset) const;

  const SyntaxTree &output, &source;
  /// Whether the output has a chunk for each of the source.
  bool chunksCorrespond;
  DenseMap<const SyntaxNode *, const SyntaxNode *> functions;
  std::vector<const SyntaxNode *> vanished;

private:
  std::map<const SyntaxChunk *, Scopes> scopes;
  /// By the ends of the functions in the output.
  std::map<size_t, size_t> chunks;
};

Origins::Origins(const SyntaxTree &output, const SyntaxTree &source)
    : output(output), source(source),
      chunksCorrespond(output.chunks().size() == source.chunks().size()) {
  auto keyOf = [&](const SyntaxChunk &chunk, const SyntaxNode *function) {
    return std::pair(chunksCorrespond ? chunk.index : 0,
                     function->symbol().unquoted());
  };
  std::map<std::pair<size_t, StringRef>, std::deque<const SyntaxNode *>> left;
  for (const SyntaxChunk &chunk : source.chunks())
    for (const SyntaxNode *function : labelledOpsIn(chunk))
      left[keyOf(chunk, function)].push_back(function);
  for (const SyntaxChunk &chunk : output.chunks()) {
    for (const SyntaxNode *function : labelledOpsIn(chunk)) {
      std::deque<const SyntaxNode *> &named = left[keyOf(chunk, function)];
      if (named.empty())
        continue;
      functions[function] = named.front();
      chunks[function->range.end] =
          source.placeAt(named.front()->range.begin).chunk->index;
      named.pop_front();
    }
  }
  for (auto &[key, named] : left)
    llvm::append_range(vanished, named);
  llvm::sort(vanished, [](const SyntaxNode *a, const SyntaxNode *b) {
    return a->range.begin < b->range.begin;
  });
}

size_t Origins::chunkAt(size_t offset) const {
  if (chunksCorrespond)
    return output.placeAt(offset).chunk->index;
  auto next = chunks.upper_bound(offset);
  return next != chunks.end() ? next->second
         : chunks.empty()     ? source.chunks().size() - 1
                              : chunks.rbegin()->second;
}

/// Writes the checks of one chunk of output.
class ChunkWriter {
public:
  ChunkWriter(const SyntaxChunk &chunk, Origins &origins,
              const CheckOptions &options, std::vector<Check> &checks);
  void write();

private:
  std::vector<Line> readLines() const;
  void dropUnwanted(std::vector<Line> &lines) const;
  void writeLine(const Line &line, bool follows);
  /// Where the label of a line ends, if it can have one.
  std::optional<size_t> labelEnd(const Line &line) const;
  /// Returns whether it ends in a variable.
  bool addPart(const Line &line, TextRange part);
  void addLine(const Line &line, TextRange part);
  std::string aliasDefinition(const Line &line, Check &check);
  const SyntaxNode *aliasFor(Token token) const;
  const std::string &nameAlias(const SyntaxNode &alias, StringRef value);

  const SyntaxChunk &chunk;
  Origins &origins;
  const CheckOptions &options;
  std::vector<Check> &checks;
  StringRef text;
  std::vector<const SyntaxNode *> functions;
  /// Those in which it matters that a region is followed by no attribute.
  DenseSet<const SyntaxNode *> attributedFunctions;
  Counterparts counterparts;
  DenseMap<size_t, VariableUse> locals;
  llvm::StringMap<SmallVector<const SyntaxNode *, 1>> aliasesByName;
  DenseMap<const SyntaxNode *, std::string> aliasVariables;
  /// With the alias that has each.
  llvm::StringMap<StringRef> takenAliasVariables;
  Pattern pattern;
};

ChunkWriter::ChunkWriter(const SyntaxChunk &chunk, Origins &origins,
                         const CheckOptions &options,
                         std::vector<Check> &checks)
    : chunk(chunk), origins(origins), options(options), checks(checks),
      text(origins.output.text()), functions(labelledOpsIn(chunk)),
      pattern(options.prefixes) {
  Scopes scopes(chunk);
  for (const SyntaxNode *function : functions)
    if (const SyntaxNode *written = origins.functions.lookup(function))
      counterparts.add({*function, scopes},
                       {*written, origins.scopesOf(*written)});
  for (const SyntaxNode *function : functions)
    if (hasAttributesAfterRegion(function) ||
        hasAttributesAfterRegion(origins.functions.lookup(function)))
      attributedFunctions.insert(function);
  if (chunk.hasLooseCode && origins.chunksCorrespond) {
    const SyntaxChunk &written = origins.source.chunks()[chunk.index];
    counterparts.add({chunk, scopes}, {written, origins.scopesOf(written)});
  }
  locals =
      nameLocalVariables(scopes, functions, counterparts, options.prefixes);
  for (const SyntaxNode *alias : chunk.aliases)
    aliasesByName[alias->name().text].push_back(alias);
}

std::vector<Line> ChunkWriter::readLines() const {
  std::vector<Line> lines;
  const LineIndex &index = origins.output.lines();
  bool isAllCode = isCode(chunk);
  ArrayRef<const SyntaxNode *> ahead = functions;
  for (size_t number = index.lineAt(chunk.range.begin);
       number < index.size() && index.startOf(number) < chunk.range.end;
       ++number) {
    size_t start = index.startOf(number);
    StringRef upToEnd = text.take_front(lineEnd(text, start));
    Token token = lexAt(upToEnd, start);
    if (!token || token.begin < chunk.range.begin)
      continue;
    while (!ahead.empty() && ahead.front()->range.end <= token.begin)
      ahead.consume_front();
    Line line{number, {token.begin, token.begin}, token.begin - start};
    if (!ahead.empty() && ahead.front()->range.contains(token.begin))
      line.function = ahead.front();
    line.node = &origins.output.nodeAt(token.begin);
    line.isCode = isAllCode || line.function || line.definesAlias();
    for (; token; token = lexAt(upToEnd, token.end())) {
      line.hasComment = line.isCode && token.kind == Token::Comment;
      if (!line.hasComment)
        line.tokens.push_back(token);
    }
    if (line.tokens.empty())
      continue;
    line.range.end = text.take_front(line.tokens.back().end()).rtrim().size();
    line.endsInBlank = line.range.end < upToEnd.size();
    lines.push_back(std::move(line));
  }
  return lines;
}

// Nobody checks the transform script that a tool prints back beside its
// payload, or the module that it wraps around functions.
void ChunkWriter::dropUnwanted(std::vector<Line> &lines) const {
  if (!llvm::all_of(functions, isScript))
    llvm::erase_if(lines, [](const Line &line) {
      return line.function && isScript(line.function);
    });
  // That a module is now empty matters, unless it always was.
  const auto &written = origins.source.chunks();
  if (llvm::all_of(lines, [](const Line &line) { return line.isOfModule(); }) &&
      (written.size() == 1 || !origins.chunksCorrespond ||
       !written[chunk.index].regions().front().children.empty()))
    return;
  std::vector<Line> wanted;
  for (auto [i, line] : llvm::enumerate(lines))
    if (!line.isOfModule() || !isBareModuleLine(line.range.in(text)) ||
        (line.startsNode()
             ? i + 1 < lines.size() && lines[i + 1].isLooseCode()
             : i > 0 && lines[i - 1].isLooseCode() && chunk.functions.empty()))
      wanted.push_back(line);
  lines = std::move(wanted);
}

// Without markers between the chunks, one name may have several definitions.
// Those of locations come after their uses.
const SyntaxNode *ChunkWriter::aliasFor(Token token) const {
  auto found = aliasesByName.find(token.text);
  if (found == aliasesByName.end() || text.substr(token.end()).starts_with("<"))
    return nullptr;
  for (const SyntaxNode *alias : llvm::reverse(found->second))
    if (alias->range.begin <= token.begin)
      return alias;
  return found->second.front();
}

const std::string &ChunkWriter::nameAlias(const SyntaxNode &alias,
                                          StringRef value) {
  size_t origin = origins.chunkAt(alias.range.begin);
  auto kept =
      llvm::make_filter_range(options.keptAliases, [&](const KeptAlias &kept) {
        return kept.chunk == origin;
      });
  std::string &name = aliasVariables[&alias];
  for (const KeptAlias &other : kept)
    if (!value.empty() && other.value == withoutBlanks(value) &&
        !takenAliasVariables.contains(other.variable))
      name = other.variable;
  if (name.empty())
    name = freeName(aliasVariableName(alias, origins.source.chunks()[origin]),
                    options.prefixes, [&](StringRef name) {
                      auto holder = takenAliasVariables.find(name);
                      return (holder != takenAliasVariables.end() &&
                              holder->second != alias.name().text) ||
                             llvm::any_of(kept, [&](const KeptAlias &other) {
                               return other.variable == name;
                             });
                    });
  takenAliasVariables[name] = alias.name().text;
  return name;
}

bool ChunkWriter::addPart(const Line &line, TextRange part) {
  size_t done = part.begin;
  auto addTextUpTo = [&](size_t end) {
    StringRef rest = text.slice(done, end);
    size_t written = 0;
    for (TextRange unstable : unstablePartsOf(rest, origins.source.text())) {
      pattern.addText(rest.slice(written, unstable.begin));
      pattern.addRegex(".*");
      written = unstable.end;
    }
    pattern.addText(rest.substr(written));
  };
  for (Token token : line.tokens) {
    if (!line.isCode || !part.contains(token.begin))
      continue;
    if (auto local = locals.find(token.begin); local != locals.end()) {
      addTextUpTo(token.begin + 1);
      pattern.addVariable(local->second.name, local->second.regex);
      done = token.begin + token.group().size();
    } else if (const SyntaxNode *alias = aliasFor(token)) {
      addTextUpTo(token.begin + 1);
      if (auto named = aliasVariables.find(alias);
          named != aliasVariables.end())
        pattern.addVariable(named->second);
      else
        pattern.addVariable(nameAlias(*alias, ""), ".+");
      done = token.end();
    }
  }
  addTextUpTo(part.end);
  return done == part.end;
}

// The value comes first, since it tells whether a directive that stays has a
// variable for this alias.
std::string ChunkWriter::aliasDefinition(const Line &line, Check &check) {
  Token name = line.node->name();
  addLine(line, {name.end(), line.range.end});
  std::string value = pattern.take();
  bool isNew = !aliasVariables.contains(line.node);
  check.alias =
      isNew ? nameAlias(*line.node, value) : aliasVariables[line.node];
  pattern.addText(name.text.take_front());
  pattern.addVariable(check.alias, isNew ? ".+" : "");
  return pattern.take() + value;
}

// A label can hold no variable, and must tell its function from the others.
std::optional<size_t> ChunkWriter::labelEnd(const Line &line) const {
  // A module's name tells apart the functions of the same name in others.
  const SyntaxNode *op =
      line.isOfModule() && line.node->symbol() ? line.node : line.function;
  if (!op || op->range.begin != line.range.begin)
    return std::nullopt;
  const Token *variable = llvm::find_if(line.tokens, [&](Token token) {
    return locals.contains(token.begin) || aliasFor(token);
  });
  Token symbol = op->symbol();
  if (variable == line.tokens.end())
    return symbol && symbol.end() > line.range.end
               ? std::nullopt
               : std::optional(line.range.end);
  if (!symbol || variable->begin < symbol.begin || options.matchesFullLines)
    return std::nullopt;
  return symbol.end() + (text[symbol.end()] == '(');
}

// A pattern may match any part of a line. Anchors are hard to read, so they go
// only where a likely change would pass without them.
void ChunkWriter::addLine(const Line &line, TextRange part) {
  if (options.matchesFullLines) {
    addPart(line, part);
    if (line.hasComment || (line.endsInBlank && options.matchesBlanks))
      pattern.addRegex(".*");
    return;
  }
  if (part.in(text) == "}" && line.node != line.function &&
      attributedFunctions.contains(line.function))
    return pattern.addRegex(("^ *}" + line.endAnchor()).str());
  if (!line.isCode && line.indent == 0 && llvm::isDigit(text[part.begin]))
    pattern.addRegex("^");
  bool endsInVariable = addPart(line, part);
  if (!line.hasComment && (endsInVariable || isOpenEnded(line.tokens.back()) ||
                           line.isDeclaration()))
    pattern.addRegex(line.endAnchor());
}

void ChunkWriter::writeLine(const Line &line, bool follows) {
  Check check{.kind = follows ? Directive::Next : Directive::Plain,
              .indent = line.indent,
              .chunk = origins.chunkAt(line.range.begin),
              .function = origins.functions.lookup(line.function),
              .op = line.startsNode() ? counterparts.ops.lookup(line.node)
                                      : nullptr,
              .isCode = line.isCode};
  if (options.matchesFullLines && options.matchesBlanks)
    check.matchesIndent = true;
  else if (line.function)
    check.indent -= std::min(line.indent,
                             indentAt(text, line.function->range.begin).size());
  else if (line.node->symbol() && !follows)
    check.indent = 0;
  if (line.node->kind == SyntaxNode::Alias)
    check.alias = aliasVariables.lookup(line.node);
  if (line.definesAlias()) {
    bool isOneLine = line.node->range.end <= line.range.end;
    check.kind = isOneLine ? Directive::Dag : Directive::Plain;
    check.pattern = aliasDefinition(line, check);
    return checks.push_back(check);
  }

  TextRange rest = line.range;
  if (std::optional<size_t> end = labelEnd(line)) {
    check.kind = Directive::Label;
    if (*end < rest.end) {
      addPart(line, {rest.begin, *end});
      checks.push_back(check);
      checks.back().pattern = pattern.take();
      check.kind = Directive::Same;
      check.indent = 4;
      rest.begin = lexAt(text, *end).begin;
      // CHECK-SAME would pass over a new first parameter.
      if (options.anchorsAtLastMatch && locals.lookup(*end).isUnusedParameter)
        pattern.addRegex("^");
    }
  }
  addLine(line, rest);
  check.pattern = pattern.take();
  checks.push_back(check);
}

void ChunkWriter::write() {
  std::vector<Line> lines = readLines();
  dropUnwanted(lines);
  const Line *previous = nullptr;
  for (const Line &line : lines) {
    // The checks of a function stand alone, so that each can be updated alone.
    writeLine(line, previous && previous->number + 1 == line.number &&
                        previous->function == line.function &&
                        checks.back().kind != Directive::Dag);
    previous = &line;
  }
}

/// Adds a CHECK-NOT where a function of the source would have been printed.
void checkAbsence(const SyntaxNode &function, const Origins &origins,
                  const CheckOptions &options, std::vector<Check> &checks) {
  size_t chunk = origins.source.placeAt(function.range.begin).chunk->index;
  StringRef output = origins.chunksCorrespond
                         ? origins.output.chunks()[chunk].text()
                         : origins.output.text();
  StringRef name = function.symbol().unquoted();
  std::string absent = output.contains("\"builtin.module\"(")
                           ? ("sym_name = \"" + name + "\"").str()
                           : ("@" + name + "(").str();
  auto isNear = [&](const Check &check) {
    return check.chunk == chunk && check.isCode;
  };
  auto first = llvm::find_if(checks, isNear);
  if (name.empty() || output.contains(absent) || first == checks.end())
    return;
  auto place = std::find_if(first, checks.end(), [&](const Check &check) {
    return !isNear(check) || (check.function && check.function->range.begin >
                                                    function.range.begin);
  });
  // Before the end of a module, if that is checked.
  if (place != first && !place[-1].function &&
      place[-1].kind == Directive::Next && isBareModuleLine(place[-1].pattern))
    --place;
  Pattern pattern(options.prefixes);
  pattern.addText(absent);
  checks.insert(place, {.kind = Directive::Not,
                        .pattern = pattern.take(),
                        .chunk = chunk,
                        .function = &function});
}

} // namespace

std::vector<Check> checksFor(const SyntaxTree &output, const SyntaxTree &source,
                             const CheckOptions &options) {
  Origins origins(output, source);
  std::vector<Check> checks;
  for (const SyntaxChunk &chunk : output.chunks())
    ChunkWriter(chunk, origins, options, checks).write();
  for (const SyntaxNode *function : origins.vanished)
    if (!isScript(function))
      checkAbsence(*function, origins, options, checks);
  return checks;
}

} // namespace mlir::assist
