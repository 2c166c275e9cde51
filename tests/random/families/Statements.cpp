// Loops as a front end emits them: several statements and sibling loops over
// memrefs or tensors, with sums in iter_args, windows and flat indices.

#include "tests/random/Families.h"
#include "tests/random/Scalars.h"

namespace mlir::assist {
namespace {

class StatementWriter {
public:
  explicit StatementWriter(Program &p)
      : p(p), onTensors(p.oneIn(3)), affine(!onTensors && p.oneIn(2)),
        element(p.pick({"f32", "i32"})) {}

  void write() {
    const char *noAlias = !onTensors && !p.oneIn(5) ? "llvm.noalias" : "";
    for (const char *name : {"a", "b", "c", "d"}) {
      Sizes sizes = p.pick<Sizes>({{4, 4}, {4, 4}, {12, 12}, {4}, {48}});
      std::string type = format("{0}<{1}>", onTensors ? "tensor" : "memref",
                                shapeText(sizes, element));
      arrays.push_back({p.argument(name, type, noAlias), type, sizes});
    }
    values = {p.constant(3, element)};
    Range range = chooseRange();
    for (int loops = p.pick({1, 1, 2}); loops--;) {
      if (std::string total = loop(range); !total.empty())
        p.addResult(total, element);
      if (loops && p.oneIn(4))
        statement();
    }
    if (onTensors)
      for (const Array &array : outputs())
        p.addResult(array.name, array.type);
  }

private:
  struct Array {
    std::string name, type;
    Sizes sizes;
  };
  struct Range {
    int64_t lower, upper, step;
    /// If not empty, it takes the place of `upper`, and is no more than that.
    std::string bound;
  };

  MutableArrayRef<Array> outputs() {
    return MutableArrayRef(arrays).take_back(2);
  }

  Range chooseRange() {
    Range range{p.pick({0, 0, 0, 1}), p.pick({4, 4, 4, 3}),
                p.pick({1, 1, 1, 1, 2}), ""};
    if (p.oneIn(5) && (!affine || counters.empty()))
      range.bound = p.define("n", format("arith.minsi {0}, {1} : index",
                                         p.argument("limit", "index"),
                                         p.constant(range.upper)));
    return range;
  }

  /// `outer * weight + inner + shift`, where the counters may be missing.
  std::string index(const std::string &outer, int64_t weight,
                    const std::string &inner, int64_t shift) {
    if (outer.empty())
      return affine ? std::to_string(shift) : p.constant(shift);
    std::string sum = outer;
    auto apply = [&](const char *sign, const char *op,
                     const std::string &term) {
      sum = affine ? format("{0} {1} {2}", sum, sign, term)
                   : p.define("at", format("arith.{0} {1}, {2} : index", op,
                                           sum, term));
    };
    if (weight != 1)
      apply("*", "muli", index("", 1, "", weight));
    if (!inner.empty())
      apply("+", "addi", inner);
    if (shift)
      apply("+", "addi", index("", 1, "", shift));
    return sum;
  }

  std::string subscripts(const Array &array) {
    Strings unused = counters, indices;
    if (p.oneIn(3))
      p.shuffle(unused);
    auto take = [&] {
      std::string counter = unused.empty() ? "" : unused.front();
      if (!unused.empty() && !p.oneIn(12))
        unused.erase(unused.begin());
      return counter;
    };
    for (int64_t size : array.sizes) {
      std::string first = p.oneIn(10) ? "" : take();
      int64_t shift = size > 4 || first.empty() ? p.pick({0, 0, 1, 2}) : 0;
      if (size == 48 && p.oneIn(2))
        indices.push_back(index(first, p.pick({4, 4, 3, 8}), take(), shift));
      else if (size > 4 && p.oneIn(6))
        indices.push_back(index(first, 1, take(), shift));
      else
        indices.push_back(
            index(first, size > 4 ? p.pick({1, 1, 2}) : 1, "", shift));
    }
    return commas(indices);
  }

  std::string load(const Array &array, const std::string &at) {
    return p.define("x", format("{0} {1}[{2}] : {3}",
                                onTensors ? "tensor.extract"
                                : affine  ? "affine.load"
                                          : "memref.load",
                                array.name, at, array.type));
  }

  std::string term() {
    if (!reloads.empty() && p.oneIn(2))
      return p.pick(reloads);
    if (!counters.empty() && p.oneIn(8))
      return writeConversion(
          p,
          p.define("wide", format("arith.index_cast {0} : index to i32",
                                  p.pick(counters))),
          "i32", element);
    if (p.oneIn(4))
      return p.pick(values);
    const Array &array = arrays[p.oneIn(6) ? p.between(2, 3) : p.between(0, 1)];
    return values.emplace_back(load(array, subscripts(array)));
  }

  std::string combine(const std::string &old, const std::string &value) {
    return element == "i32" && p.oneIn(2)
               ? writeBinary(p, p.pick({"addi", "maxsi", "ori"}), old, value,
                             element)
               : writeMix(p, old, value, element);
  }

  void store(std::string value, Array &array, const std::string &at) {
    if (p.oneIn(2))
      value = combine(values.emplace_back(load(array, at)), value);
    if (onTensors)
      array.name =
          p.define("next", format("tensor.insert {0} into {1}[{2}] : {3}",
                                  value, array.name, at, array.type));
    else
      p.line(format("{0}.store {1}, {2}[{3}] : {4}",
                    affine ? "affine" : "memref", value, array.name, at,
                    array.type));
    if (p.oneIn(4))
      reloads.push_back(load(array, at));
  }

  void statement() {
    Array &array = outputs()[p.between(0, 1)];
    std::string value = term();
    store(value, array, subscripts(array));
  }

  /// Copies an element to the other output, and loads it from there.
  void save(const Array &array, const std::string &at) {
    Array &other = outputs()[&array == &outputs()[0]];
    std::string place = subscripts(other);
    store(load(array, at), other, place);
    reloads.push_back(load(other, place));
  }

  /// A loop, perhaps with a sum that goes to an element. If it is the whole
  /// body of a loop with the sum `passed`, it goes on with that.
  std::string innerLoop(const std::string &passed) {
    if (!passed.empty())
      return loop(chooseRange(), passed);
    Array &array = outputs()[p.between(0, 1)];
    std::string at = subscripts(array), init;
    if (p.oneIn(4))
      init = values.emplace_back(load(array, at));
    else if (p.oneIn(4))
      store(term(), array, at);
    else if (p.oneIn(4))
      save(array, at);
    std::string total = loop(chooseRange(), init);
    if (!total.empty() && !p.oneIn(5))
      store(p.oneIn(3) ? combine(total, term()) : values.emplace_back(total),
            array, at);
    return total;
  }

  /// Returns its sum, if it has one.
  std::string loop(const Range &range, std::string init = "") {
    if (init.empty() && p.oneIn(counters.empty() ? 6 : 3))
      init = p.pick(values);
    Strings carried, inits, types;
    auto carry = [&](const std::string &value, const std::string &type) {
      inits.push_back(carried.emplace_back(p.name("acc")) + " = " + value);
      types.push_back(type);
      return carried.back();
    };
    if (onTensors)
      for (Array &array : outputs())
        array.name = carry(array.name, array.type);
    std::string sum = init.empty() ? "" : carry(init, element);
    std::string counter = p.name(StringRef("ijk").substr(counters.size(), 1));
    std::string head = format(
        "{0}.for {1} = {2} to {3} step {4}", affine ? "affine" : "scf", counter,
        index("", 1, "", range.lower),
        range.bound.empty() ? index("", 1, "", range.upper) : range.bound,
        index("", 1, "", range.step));
    if (!carried.empty())
      head += format("\niter_args({0}) -> ({1})", commas(inits), commas(types));
    Strings results = p.open(head, carried.size(), "r");
    counters.push_back(counter);
    size_t outerValues = values.size(), outerReloads = reloads.size();
    sum = body(sum);
    Strings yields;
    if (onTensors)
      for (auto [array, result] : llvm::zip(outputs(), results))
        yields.push_back(std::exchange(array.name, result));
    if (!sum.empty())
      yields.push_back(sum);
    if (!yields.empty())
      p.line(format("{0}.yield {1} : {2}", affine ? "affine" : "scf",
                    commas(yields), commas(types)));
    p.close(p.oneIn(8) ? "{app.note}" : "");
    values.resize(outerValues);
    reloads.resize(outerReloads);
    counters.pop_back();
    return sum.empty() ? "" : results.back();
  }

  std::string body(const std::string &sum) {
    if (counters.size() == 3 || p.oneIn(counters.size() == 1 ? 4 : 2)) {
      for (int count = p.pick({1, 1, 2}) - !sum.empty(); count--;)
        statement();
      return sum.empty() ? "" : combine(sum, term());
    }
    if (!sum.empty() && p.oneIn(2))
      return innerLoop(sum);
    if (p.oneIn(4))
      term();
    std::string total;
    for (int count = p.pick({1, 1, 1, 2}); count--;)
      total = innerLoop("");
    return sum.empty() ? "" : combine(sum, total.empty() ? term() : total);
  }

  Program &p;
  bool onTensors, affine;
  std::string element;
  std::vector<Array> arrays;
  /// What is in scope: scalars, counters, and loads of what was just stored.
  Strings values, counters, reloads;
};

} // namespace

void writeStatements(Program &p) { StatementWriter(p).write(); }

} // namespace mlir::assist
