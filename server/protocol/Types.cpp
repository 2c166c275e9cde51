// nlohmann's own macros take 1.5 for an integer, know no optional members, and
// do not say which member is wrong.

#include "server/protocol/Types.h"

namespace mlir::assist {
namespace {

struct Mismatch : std::invalid_argument {
  Mismatch(const std::string &path, const std::string &problem)
      : invalid_argument("invalid parameters: " +
                         (path.empty() ? problem : path + ": " + problem)),
        path(path), problem(problem) {}
  std::string path, problem;
};

void expect(bool holds, const char *what) {
  if (!holds)
    throw Mismatch("", std::string("expected ") + what);
}

/// Adds `key` to the path of a mismatch in `read`.
void within(const std::string &key, llvm::function_ref<void()> read) {
  try {
    read();
  } catch (const Mismatch &inner) {
    throw Mismatch(inner.path.empty() ? key : key + "." + inner.path,
                   inner.problem);
  }
}

template <typename T> void read(const Json &json, T &value) {
  if constexpr (std::is_same_v<T, bool>)
    expect(json.is_boolean(), "true or false");
  else if constexpr (std::is_same_v<T, size_t>)
    expect(json.is_number_integer() && json.get<int64_t>() >= 0,
           "an integer, 0 or more");
  else if constexpr (std::is_same_v<T, int64_t>)
    expect(json.is_number_integer(), "an integer");
  else if constexpr (std::is_same_v<T, double>)
    expect(json.is_number(), "a number");
  else if constexpr (std::is_same_v<T, std::string>)
    expect(json.is_string(), "a string");
  json.get_to(value);
}

void read(const Json &json, llvm::StringRef &value) {
  expect(json.is_string(), "a string");
  value = json.get_ref<const std::string &>();
}

template <typename T> void read(const Json &json, std::vector<T> &values) {
  expect(json.is_array(), "an array");
  values.resize(json.size());
  for (size_t index = 0; index < values.size(); ++index)
    within(std::to_string(index), [&] { read(json[index], values[index]); });
}

template <typename T> void read(const Json &json, std::optional<T> &value) {
  read(json, value.emplace());
}

template <typename T>
void readMember(const Json &object, const char *key, T &value) {
  if (const Json &json = lookup(object, key); !json.is_null())
    within(key, [&] { read(json, value); });
  else if (!std::is_same_v<T, bool> && !std::is_same_v<T, Json> &&
           !requires { value.has_value(); })
    throw Mismatch("", "'" + std::string(key) + "' not found");
}

template <typename T>
void writeMember(Json &object, const char *key, const T &value) {
  if constexpr (requires { value.has_value(); }) {
    if (value)
      object[key] = *value;
  } else if constexpr (std::is_same_v<T, llvm::StringRef>) {
    object[key] = value.str();
  } else {
    object[key] = value;
  }
}

} // namespace

#define READ(member) readMember(json, #member, value.member);
#define WRITE(member) writeMember(json, #member, value.member);
#define MESSAGE(Type, ...)                                                     \
  void from_json(const Json &json, Type &value) {                              \
    expect(json.is_object(), "an object");                                     \
    NLOHMANN_JSON_PASTE(READ, __VA_ARGS__)                                     \
  }                                                                            \
  void to_json(Json &json, const Type &value) {                                \
    json = Json::object();                                                     \
    NLOHMANN_JSON_PASTE(WRITE, __VA_ARGS__)                                    \
  }
MESSAGE(Position, line, character)
MESSAGE(Range, start, end)
#include "server/protocol/Types.def"

} // namespace mlir::assist
