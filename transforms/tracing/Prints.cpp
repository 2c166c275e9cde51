#include "transforms/tracing/Prints.h"
#include "transforms/tracing/Naming.h"

namespace mlir::assist {

bool Version::holds(size_t offset) const {
  bool isOwn = lines.contains(offset);
  for (const Patch &patch : patches) {
    if (patch.version.holds(offset))
      return true;
    isOwn &= !patch.lines.contains(offset);
  }
  return isOwn;
}

std::optional<size_t> Listing::offsetOf(size_t origin) const {
  StringRef rest = text;
  for (size_t each : origins) {
    if (each == origin)
      return text.size() - rest.size();
    takeLine(rest);
  }
  return std::nullopt;
}

Prints::Prints(std::string dump)
    : text(std::move(dump)), sections(dumpSectionsOf(text)),
      renames(sections.size()), expansions(sections.size()) {}

Version Prints::wholeOf(size_t section) const {
  return {section, sections[section].op.lines, sections[section].op.indent};
}

bool Prints::isWhole(const Version &version) const {
  return version.patches.empty() &&
         version.lines == sections[version.section].op.lines;
}

size_t Prints::sectionAt(size_t offset) const {
  auto next = llvm::partition_point(sections, [&](const DumpSection &section) {
    return section.bannerLine.begin <= offset;
  });
  return std::max<size_t>(next - sections.begin(), 1) - 1;
}

const AliasSpellings &Prints::expansionsOf(size_t section) const {
  std::optional<AliasSpellings> &known = expansions[section];
  if (!known)
    known = expandAliases(aliasesOf(text, sections[section]));
  return *known;
}

void Prints::addLines(TextRange lines, const Version &owner, size_t indent,
                      const AliasSpellings &aliases, Listing &listing) const {
  ArrayRef<TextEdit> edits = renames[owner.section];
  edits = edits.drop_front(llvm::partition_point(edits,
                                                 [&](const auto &edit) {
                                                   return edit.range.begin <
                                                          lines.begin;
                                                 }) -
                           edits.begin());
  std::string &out = listing.text;
  for (StringRef rest = lines.in(text); !rest.empty();) {
    listing.origins.push_back(rest.data() - text.data());
    StringRef line = takeLine(rest);
    while (line.ends_with("\n") || line.ends_with("\r"))
      line = line.drop_back();
    size_t blanks = line.size() - line.ltrim(' ').size();
    // The printer's list of a block's predecessors has the old labels.
    if (line.substr(blanks).starts_with("^"))
      line = line.split("  // ").first;
    line = line.drop_front(std::min(blanks, owner.indent));
    if (!line.empty())
      out.append(indent, ' ');
    size_t done = line.data() - text.data(), end = done + line.size();
    for (; !edits.empty() && edits.front().range.end <= end;
         edits = edits.drop_front()) {
      appendRespelled(TextRange{done, edits.front().range.begin}.in(text),
                      aliases, out);
      out += edits.front().text;
      done = edits.front().range.end;
    }
    appendRespelled(TextRange{done, end}.in(text), aliases, out);
    out += '\n';
  }
}

void Prints::add(const Version &version, size_t indent,
                 Listing &listing) const {
  const AliasSpellings &aliases = expansionsOf(version.section);
  size_t done = version.lines.begin;
  for (const Version::Patch &patch : version.patches) {
    addLines({done, patch.lines.begin}, version, indent, aliases, listing);
    add(patch.version,
        indent + std::max(patch.indent, version.indent) - version.indent,
        listing);
    done = patch.lines.end;
  }
  addLines({done, version.lines.end}, version, indent, aliases, listing);
}

Listing Prints::list(const Version &version) const {
  Listing listing;
  listing.text.reserve(version.lines.size());
  add(version, 0, listing);
  return listing;
}

/// In generic form, the printer counts values through the whole module, so a
/// function that is printed alone has other numbers.
static bool differInNumbersAlone(StringRef a, StringRef b) {
  DenseMap<StringRef, StringRef> ofA, ofB;
  while (!a.empty() && a.take_front(a.find('%')) == b.take_front(b.find('%'))) {
    size_t at = std::min(a.find('%'), a.size());
    // Each function that was printed alone counts from the start.
    if (StringRef between = a.take_front(at);
        between.contains("sym_name") || between.contains(".func "))
      ofA.clear(), ofB.clear();
    StringRef x = lexAt(a, at).group(), y = lexAt(b, at).group();
    if (ofA.try_emplace(x, y).first->second != y ||
        ofB.try_emplace(y, x).first->second != x)
      return false;
    a = a.drop_front(at + x.size());
    b = b.drop_front(at + y.size());
  }
  return a.empty() && b.empty();
}

bool Prints::areEqual(const Version &a, const Version &b) const {
  if (isWhole(a) && isWhole(b))
    return sections[a.section].code.in(text).rtrim() ==
           sections[b.section].code.in(text).rtrim();
  std::string x = list(a).text, y = list(b).text;
  return x == y || differInNumbersAlone(x, y);
}

/// `definitions` are the names of its aliases, as they stand in the dump.
Listing Prints::listWithAliases(size_t section, ArrayRef<StringRef> definitions,
                                const AliasSpellings &names) const {
  Listing listing;
  Version whole = wholeOf(section);
  for (StringRef name : definitions) {
    size_t begin = name.data() - text.data();
    addLines({begin, lineEnd(text, begin)}, whole, 0, names, listing);
  }
  addLines(whole.lines, whole, 0, names, listing);
  addLines(sections[section].resources, whole, 0, AliasSpellings(), listing);
  return listing;
}

std::pair<Listing, Listing> Prints::list(const Version *before,
                                         const Version *after) const {
  if ((before && !isWhole(*before)) || (after && !isWhole(*after)))
    return {before ? list(*before) : Listing(),
            after ? list(*after) : Listing()};
  auto namesIn = [&](const Version *version) {
    return version ? llvm::to_vector(llvm::make_first_range(
                         aliasesOf(text, sections[version->section])))
                   : SmallVector<StringRef>();
  };
  auto valueOf = [&](const Version *version, StringRef name) {
    return expansionsOf(version->section).lookup_or(name, name.str());
  };
  SmallVector<StringRef> old = namesIn(before), fresh = namesIn(after);

  FreshNames freshNames;
  for (StringRef name : llvm::concat<StringRef>(old, fresh))
    freshNames.reserve(name);
  llvm::StringMap<size_t> placeOfValue;
  for (auto [place, name] : llvm::enumerate(old))
    placeOfValue[valueOf(before, name)] = place;
  DenseSet<StringRef> oldNames(old.begin(), old.end());
  AliasSpellings names;
  DenseMap<StringRef, size_t> places;
  for (StringRef name : fresh) {
    auto found = placeOfValue.find(valueOf(after, name));
    places[name] = found == placeOfValue.end() ? old.size() : found->second;
    if (found != placeOfValue.end())
      names[name] = old[found->second];
    else if (oldNames.contains(name))
      names[name] = freshNames.like(name);
  }
  std::ranges::sort(fresh, {}, [&](StringRef name) {
    return std::pair(places[name], name.data());
  });
  return {before ? listWithAliases(before->section, old, AliasSpellings())
                 : Listing(),
          after ? listWithAliases(after->section, fresh, names) : Listing()};
}

} // namespace mlir::assist
