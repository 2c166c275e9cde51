#include "tests/random/Program.h"

namespace mlir::assist {

std::string shapeText(const Sizes &sizes, StringRef element) {
  std::string text;
  for (int64_t size : sizes)
    text += size < 0 ? "?x" : std::to_string(size) + "x";
  return text + element.str();
}

Program::Program(uint64_t seed)
    : Random(seed), indent(pick({"  ", "  ", "    ", "\t"})),
      numbered(oneIn(5)), located(oneIn(6)) {}

std::string Program::name(StringRef hint) {
  if (numbered)
    return "%" + std::to_string(numbers++);
  // These are also the names that actions like to invent.
  int count = nameCounts[hint.str()]++;
  return count ? format("%{0}_{1}", hint, count) : format("%{0}", hint);
}

std::string Program::symbol(StringRef hint) {
  return format("{0}{1}", hint, symbols++);
}

std::string Program::argument(StringRef hint, StringRef type,
                              StringRef attributes) {
  arguments.push_back({name(hint), type.str(), attributes.str()});
  return arguments.back().name;
}

std::string Program::passedArgument(StringRef hint, StringRef type,
                                    StringRef op) {
  arguments.push_back({name(hint), type.str(), "", op.str()});
  return arguments.back().name;
}

void Program::declare(StringRef op) { write(declarations, 0, op); }

std::string Program::constant(int64_t value, StringRef type) {
  std::string op = format("arith.constant {0}{1} : {2}", value,
                          type.contains('f') ? ".0" : "", type);
  std::string &result = known[op];
  if (result.empty()) {
    result = name("c" + std::to_string(value));
    write(constants, 1, result + " = " + op);
  }
  return result;
}

std::string Program::map(StringRef text) {
  std::string attribute = format("affine_map<{0}>", text);
  std::string &result = known[attribute];
  if (result.empty() && oneIn(2)) {
    result = "#map" + std::to_string(aliasCount++);
    aliases += result + " = " + attribute + "\n";
  }
  return result.empty() ? attribute : result;
}

std::string Program::comment() {
  return format("// Note {0}{1}", ++comments,
                pick({".", ": %x {", " \"open", " größe → 𝒙", " ) }"}));
}

void Program::write(std::string &text, int depth, StringRef code) {
  std::string margin;
  for (int i = 0; i < depth; ++i)
    margin += indent;
  if (oneIn(15))
    text += "\n";
  if (oneIn(6))
    text += margin + comment() + "\n";
  text += margin;
  for (char c : code) {
    if (c != '\n')
      text += c == '=' && oneIn(40) ? "=  " : std::string(1, c);
    else if (oneIn(2))
      text += " ";
    else
      text += (oneIn(8) ? " " + comment() : "") + "\n" + margin + indent;
  }
  text += (oneIn(10) ? " " + comment() : "") + "\n";
}

void Program::line(StringRef text) {
  std::string code = text.str();
  if (located && oneIn(2))
    code += format(" loc(\"model.py\":{0}:4)", between(1, 3));
  write(body, level, code);
}

std::string Program::define(StringRef hint, StringRef op) {
  std::string value = name(hint);
  line(format("{0} = {1}", value, op));
  return value;
}

Strings Program::open(StringRef op, size_t count, StringRef hint) {
  Strings values;
  std::string head;
  if (count > 1 && !oneIn(3)) {
    std::string group = name(hint);
    for (size_t i = 0; i < count; ++i)
      values.push_back(format("{0}#{1}", group, i));
    head = format("{0}:{1} = ", group, count);
  } else if (count) {
    for (size_t i = 0; i < count; ++i)
      values.push_back(name(hint));
    head = commas(values) + " = ";
  }
  write(body, level++, head + op.str() + " {");
  return values;
}

void Program::next(StringRef keyword) {
  write(body, level - 1, "} " + keyword.str() + " {");
}

void Program::label(StringRef list) {
  write(body, level - 1, format("^bb0({0}):", list));
}

void Program::close(StringRef rest) {
  write(body, --level, rest.empty() ? "}" : "} " + rest.str());
}

void Program::addResult(StringRef value, StringRef type) {
  results.push_back(value.str());
  resultTypes.push_back(type.str());
}

std::string Program::functions() const {
  Strings all, own, names, types;
  std::string passed;
  for (const Argument &argument : arguments) {
    all.push_back(
        format(argument.attributes.empty() ? "{0}: {1}" : "{0}: {1} {{{2}}",
               argument.name, argument.type, argument.attributes));
    names.push_back(argument.name);
    types.push_back(argument.type);
    if (argument.op.empty())
      own.push_back(all.back());
    else
      passed += format("{0}{1} = {2}\n", indent, argument.name, argument.op);
  }
  std::string returned = commas(resultTypes);
  auto function = [&](StringRef symbol, const Strings &list, StringRef code) {
    return format("func.func @{0}({1}) -> ({2}) {{\n{3}}\n", symbol,
                  commas(list), returned, code);
  };
  if (passed.empty())
    return function(kFunction, all, constants + body);

  Strings values;
  for (size_t i = 0; i < results.size(); ++i)
    values.push_back(format("%returned{0}", i));
  return function("callee", all, constants + body) +
         function(kFunction, own,
                  passed + format(values.empty()
                                      ? "{0}call @callee({2}) : ({3}) -> ()\n"
                                        "{0}return\n"
                                      : "{0}{1} = call @callee({2}) : ({3}) -> "
                                        "({4})\n{0}return {1} : {4}\n",
                                  indent, commas(values), commas(names),
                                  commas(types), returned));
}

std::string Program::finish() {
  if (!replacement.empty())
    return replacement;
  line(results.empty()
           ? "return"
           : format("return {0} : {1}", commas(results), commas(resultTypes)));
  std::string text = declarations + functions();
  if (oneIn(6))
    text = "module {\n" + text + "}\n";
  text = aliases + text;
  if (oneIn(6))
    text = "func.func @other() {\n  return\n}\n\n// -----\n\n" + text;
  if (oneIn(6))
    text.pop_back();
  if (oneIn(6))
    text = llvm::join(llvm::split(text, '\n'), "\r\n");
  return oneIn(10) ? "\xEF\xBB\xBF" + text : text;
}

} // namespace mlir::assist
