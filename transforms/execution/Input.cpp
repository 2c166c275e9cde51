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
    return refuse("the input '{0}' has {1} entries for {2} arguments", text,
                  entries.size(), arguments.size());
  for (auto [entry, variable, argument] :
       llvm::zip(entries, signature.arguments, arguments))
    if (entry != "_" && !parseArgument(variable.type, entry, argument))
      return refuse("the input '{0}' does not fit {1}: {2}", entry,
                    variable.name, variable.type.text);
  return llvm::Error::success();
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
  if (type.width == 1)
    return random.bits() & 1;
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
  SmallVector<std::string> parts;
  for (auto [variable, array] :
       llvm::zip(signature.arguments, materialize(signature))) {
    SmallVector<std::string> values;
    if (array.size() <= (withData ? kMaxShown : 1))
      for (size_t i = 0; i < array.size(); ++i)
        values.push_back(array.element.format(array.get(i)));
    std::string &part = parts.emplace_back(variable.name);
    if (array.shape.empty())
      part += " = " + values.front();
    else
      part += ": " + formatShape(array.shape) +
              (values.empty() ? "" : " = [" + llvm::join(values, ", ") + "]");
  }
  return parts.empty() ? "no arguments" : llvm::join(parts, ", ");
}

} // namespace mlir::assist
