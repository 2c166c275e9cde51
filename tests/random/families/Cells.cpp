// A loop that updates cells of memrefs and computes invariants, under guards or
// not. It may never run, or run for only one thread of a parallel loop.

#include "tests/random/Buffers.h"
#include "tests/random/Families.h"
#include "tests/random/Scalars.h"

namespace mlir::assist {
namespace {

class CellWriter {
public:
  explicit CellWriter(Program &p)
      : p(p), affine(p.oneIn(3)), dialect(affine ? "affine" : "memref"),
        element(p.pick({"i32", "i32", "f32"})) {}

  void write() {
    BufferWriter writer(p);
    bool sharing = p.oneIn(3);
    Sizes sizes(p.between(1, 2), kSize);
    // Writing it is undefined, so only inputs on which nothing does are used.
    isReadOnly = p.oneIn(6);
    if (isReadOnly)
      buffers.push_back(writer.constant(sizes, element));
    for (int i = isReadOnly ? 0 : p.between(1, 2); i--;)
      buffers.push_back(sharing ? writer.shared(sizes, element)
                                : writer.separate(sizes, element, true));
    log = sharing ? writer.shared({kSize, kSize}, element)
                  : writer.separate({kSize, kSize}, element, true);

    bool isNested = p.oneIn(2);
    if (isNested) {
      isThreaded = !p.oneIn(3);
      outer = openLoop(isThreaded, number(2));
    }
    writeInnerLoop();
    if (isNested)
      p.close();
  }

private:
  static constexpr int64_t kSize = 4;

  std::string number(int64_t value) {
    return affine ? std::to_string(value) : p.constant(value);
  }

  std::string openLoop(bool parallel, const std::string &upper) {
    std::string iv = p.name(outer.empty() ? "t" : "i");
    const char *header =
        affine       ? (parallel ? "affine.parallel ({0}) = (0) to ({1})"
                                 : "affine.for {0} = 0 to {1}")
        : !parallel  ? "scf.for {0} = {2} to {1} step {3}"
        : p.oneIn(2) ? "scf.forall ({0}) in ({1})"
                     : "scf.parallel ({0}) = ({2}) to ({1}) step ({3})";
    std::string zero = number(0), one = number(1);
    p.open(format(header, iv, upper, zero, one));
    return iv;
  }

  void writeInnerLoop() {
    isParallel = !affine && p.oneIn(5);
    // With the thread's number as its bound, only thread 1 runs the loop.
    bool runsOnce = !outer.empty() && p.oneIn(2);
    isRowPrivate = isThreaded && !runsOnce;
    std::string upper =
        runsOnce ? (affine ? format("{0}({1})", p.map("(d0) -> (d0)"), outer)
                           : outer)
        : isReadOnly || p.oneIn(2) ? p.argument("n", "index")
                                   : number(p.pick({0, 1, 3, 4, 4}));
    iv = openLoop(isParallel, upper);
    for (int i = p.between(1, 3); i--;)
      statement();
    p.close();
  }

  std::string fixedIndex() {
    if (p.oneIn(5))
      return position();
    return !outer.empty() && p.oneIn(5) ? outer : number(p.between(0, 2));
  }

  /// An index that may be out of bounds.
  std::string position() {
    if (anyIndex.empty())
      anyIndex = p.argument("at", "index");
    return anyIndex;
  }

  /// "%m[%i] : memref<...>".
  std::string cell(bool moves) {
    Buffer buffer = p.pick(buffers);
    Strings indices;
    for (size_t d = 0; d < buffer.sizes.size(); ++d)
      indices.push_back(fixedIndex());
    if (moves)
      indices[p.between(0, indices.size() - 1)] = iv;
    if (isRowPrivate)
      indices[0] = outer;
    return format("{0}[{1}] : {2}", buffer.name, commas(indices),
                  buffer.type());
  }

  std::string load(const std::string &place) {
    return p.define("old", dialect + ".load " + place);
  }
  void store(const std::string &value, const std::string &place) {
    p.line(format("{0}.store {1}, {2}", dialect, value, place));
  }

  std::string divisor() {
    if (anyDivisor.empty())
      anyDivisor = p.argument("d", "i32");
    return anyDivisor;
  }

  std::string term() {
    switch (p.between(0, 4)) {
    case 0:
      return writeConversion(
          p,
          writeBinary(p, p.pick({"divsi", "remsi", "ceildivui", "muli"}),
                      p.constant(100, "i32"), divisor(), "i32"),
          "i32", element);
    case 1:
      return load(cell(/*moves=*/p.oneIn(2)));
    default:
      return writeConversion(p, iv, "index", element);
    }
  }

  void guardedStatement() {
    std::string test;
    if (p.oneIn(3))
      test = format("ne, {0}, {1} : i32", divisor(), p.constant(0, "i32"));
    else if (p.oneIn(2))
      test = format("ult, {0}, {1} : index", position(), p.constant(kSize));
    else
      test = format("sge, {0}, {1} : index", iv, p.constant(p.pick({1, 2, 9})));
    p.open("scf.if " + p.define("test", "arith.cmpi " + test));
    statement();
    p.close();
  }

  /// Reads some cells, and then writes them back.
  void accumulate() {
    std::vector<std::pair<std::string, std::string>> cells(p.pick({1, 1, 2}));
    for (auto &[place, value] : cells) {
      place = cell(/*moves=*/p.oneIn(10));
      value = load(place);
    }
    p.shuffle(cells);
    for (auto &[place, value] : cells)
      store(writeMix(p, value, term(), element), place);
  }

  void statement() {
    if (p.oneIn(4))
      return guardedStatement();
    if (!isParallel && !p.oneIn(3))
      return accumulate();
    std::string value = p.oneIn(2) ? load(cell(/*moves=*/false)) : term();
    if (!isParallel && !isReadOnly && p.oneIn(3))
      return store(value, cell(/*moves=*/p.oneIn(2)));
    store(value, format("{0}[{1}, {2}] : {3}", log.name,
                        outer.empty() ? number(0) : outer, iv, log.type()));
  }

  Program &p;
  bool affine;
  std::string dialect, element;
  std::vector<Buffer> buffers;
  Buffer log;
  /// Whether the outer loop is parallel, and whether the inner one is.
  bool isThreaded = false, isParallel = false;
  bool isReadOnly = false, isRowPrivate = false;
  std::string outer, iv, anyIndex, anyDivisor;
};

} // namespace

void writeCells(Program &p) { CellWriter(p).write(); }

} // namespace mlir::assist
