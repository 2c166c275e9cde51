#include "transforms/execution/Input.h"
#include "transforms/execution/Random.h"
#include "transforms/support/Failure.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::assist {

/// Splits at the commas outside brackets.
static SmallVector<StringRef> splitEntries(StringRef text) {
  SmallVector<StringRef> entries;
  if (text.trim().empty())
    return entries;
  size_t begin = 0, depth = 0;
  for (auto [i, c] : llvm::enumerate(text)) {
    depth += (c == '[') - (c == ']');
    if (c == ',' && depth == 0)
      entries.push_back(text.slice(std::exchange(begin, i + 1), i).trim());
  }
  entries.push_back(text.substr(begin).trim());
  return entries;
}

static std::optional<uint64_t> parseElement(ElementType type, StringRef text) {
  if (type.semantics) {
    double value;
    if (!text.getAsDouble(value))
      return type.fromDouble(value);
    return std::nullopt;
  }
  int64_t value;
  if (text.getAsInteger(10, value) ||
      !(llvm::isIntN(type.width, value) || llvm::isUIntN(type.width, value)))
    return std::nullopt;
  return type.fromInteger(value);
}

/// `entry` is NUMBER for a scalar, else SHAPE, [VALUES] or SHAPE=[VALUES].
static bool parseArgument(const ValueType &type, StringRef entry,
                          Input::Argument &argument) {
  argument.given = true;
  argument.values.clear();
  StringRef shape, values = entry;
  if (type.kind != ValueType::Scalar && !entry.starts_with("["))
    std::tie(shape, values) = entry.split('=');
  for (StringRef text : splitEntries(values.trim("[] "))) {
    std::optional<uint64_t> bits = parseElement(type.element, text);
    if (!bits)
      return false;
    argument.values.push_back(*bits);
  }

  if (!shape.empty()) {
    argument.shape.clear();
    for (StringRef size : llvm::split(shape.trim(), 'x'))
      if (size.getAsInteger(10, argument.shape.emplace_back()) ||
          argument.shape.back() < 0)
        return false;
  } else if (argument.values.empty()) {
    return false;
  } else if (type.shape.size() == 1 && ShapedType::isDynamic(type.shape[0])) {
    argument.shape = {int64_t(argument.values.size())};
  }
  return succeeded(verifyCompatibleShape(argument.shape, type.shape)) &&
         (argument.values.size() <= 1 ||
          int64_t(argument.values.size()) ==
              ShapedType::getNumElements(argument.shape));
}

llvm::Error Input::applyText(const Signature &signature, StringRef text) {
  SmallVector<StringRef> entries = splitEntries(text);
  if (entries.size() != arguments.size())
    return badRequest("the input '{0}' has {1} entries for {2} arguments", text,
                      entries.size(), arguments.size());
  for (auto [entry, variable, argument] :
       llvm::zip(entries, signature.arguments, arguments))
    if (entry != "_" && !parseArgument(variable.type, entry, argument))
      return badRequest("the input '{0}' does not fit {1}: {2}", entry,
                        variable.name, variable.type.text);
  return llvm::Error::success();
}

Layout Input::layoutOf(const Signature &signature, size_t variable) const {
  const ValueType &type = signature.variable(variable).type;
  Argument global{type.shape};
  const Argument &argument =
      variable < arguments.size() ? arguments[variable] : global;
  if (!argument.strides.empty())
    return {argument.shape, argument.strides};
  Shape strides = type.strides;
  strides.resize(type.shape.size(), ShapedType::kDynamic);
  int64_t span = 1, compact = 1;
  for (size_t d = strides.size(); d--;) {
    if (ShapedType::isDynamic(strides[d]))
      strides[d] = compact + argument.gap;
    compact = std::max(std::abs(strides[d]), span) * argument.shape[d];
    span += std::max<int64_t>(argument.shape[d] - 1, 0) * std::abs(strides[d]);
  }
  return {argument.shape, strides};
}

bool Input::fitsInMemory(const Signature &signature) const {
  double total = 0;
  for (auto [variable, argument] : llvm::zip(signature.arguments, arguments)) {
    double bytes = variable.type.element.bytes();
    for (int64_t size : argument.shape)
      bytes *= std::max<int64_t>(size, 1);
    total += bytes;
  }
  return total <= kMaxInputBytes;
}

/// Floats use every digit, so that a change in the order of operations shows.
static uint64_t randomElement(ElementType type, Input::Range range,
                              Random &random) {
  // Among even odds, a long `and` or `or` would always give the same.
  if (type.width == 1)
    return range == Input::Positive
               ? !random.oneIn(8)
               : random.oneIn(range == Input::Tiny ? 8 : 2);
  if (range == Input::Wide && !type.semantics)
    return type.fromInteger(random.bits());
  if (range == Input::Positive)
    return type.semantics ? type.fromDouble(0.125 + random.fraction())
                          : type.fromInteger(random.between(1, 9));
  if (range == Input::Tiny)
    return type.semantics ? type.fromInteger(random.between(-1, 2))
                          : type.fromInteger(random.between(0, 1));
  return type.semantics ? type.fromDouble(2 * random.fraction() - 1)
                        : type.fromInteger(random.between(-50, 50));
}

std::vector<Array> Input::materialize(const Signature &signature) const {
  Random random(seed);
  std::vector<Array> arrays;
  for (auto [variable, argument] : llvm::zip(signature.arguments, arguments)) {
    Array &array = arrays.emplace_back(variable.type.element, argument.shape);
    ArrayRef<uint64_t> values = argument.values;
    for (size_t i = 0, count = array.size(); i < count; ++i)
      array.set(i, values.empty() ? randomElement(array.element, range, random)
                                  : values[i % values.size()]);
  }
  return arrays;
}

std::string Input::describe(const Signature &signature, bool withData) const {
  constexpr size_t kMaxShown = 8;
  std::vector<Array> arrays;
  if (withData)
    arrays = materialize(signature);
  SmallVector<std::string> parts;
  for (auto [index, variable, argument] :
       llvm::enumerate(signature.arguments, arguments)) {
    Layout layout = layoutOf(signature, index);
    bool isGuest = overlap && overlap->guest == index;
    SmallVector<std::string> values;
    ElementType element = variable.type.element;
    if (!withData) {
      if (argument.shape.empty() && !argument.values.empty())
        values.push_back(element.format(argument.values.front()));
    } else if (!isGuest && !layout.mayRepeatElements() &&
               arrays[index].size() <= kMaxShown) {
      for (size_t i = 0; i < arrays[index].size(); ++i)
        values.push_back(element.format(arrays[index].get(i)));
    }
    std::string &part = parts.emplace_back(variable.name);
    if (!argument.shape.empty())
      part += ": " + formatShape(argument.shape) +
              (values.empty() ? "" : " = [" + llvm::join(values, ", ") + "]");
    else if (!values.empty())
      part += " = " + values.front();
    if (argument.gap || !argument.strides.empty())
      part += llvm::formatv(" with strides [{0}]",
                            llvm::iterator_range(layout.strides));
    if (isGuest)
      part += llvm::formatv(" at element {0} of {1}", overlap->shift,
                            signature.variable(overlap->host).name);
  }
  return parts.empty() ? "no arguments" : llvm::join(parts, ", ");
}

} // namespace mlir::assist
