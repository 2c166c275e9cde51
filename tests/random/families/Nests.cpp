// Nests over memrefs, scf and affine, perfect or not, whose accesses may or may
// not depend on each other.

#include "tests/random/Buffers.h"
#include "tests/random/Families.h"

namespace mlir::assist {
namespace {

class NestWriter {
public:
  explicit NestWriter(Program &p)
      : p(p), affine(p.oneIn(2)), dialect(affine ? "affine" : "memref"),
        depth(p.pick({2, 2, 2, 3})), carries(p.oneIn(4)) {}

  void addViews() {
    largestBound = 4;
    BufferWriter writer(p);
    for (int i = p.between(1, 3); i--;) {
      auto view = writer.shared({7, 7}, "f32");
      buffers.push_back({view.name, view.type()});
    }
  }

  void addPlainBuffers() {
    buffers.push_back({p.argument("a", kBuffer), kBuffer});
    if (p.oneIn(2))
      buffers.push_back({p.argument("b", kBuffer), kBuffer});
    if (p.oneIn(2)) {
      std::string local =
          p.define("local", format("memref.alloc() : {0}", kBuffer));
      p.line(format("memref.copy {0}, {1} : {2} to {2}", buffers[0].name, local,
                    kBuffer));
      buffers.push_back({local, kBuffer});
      p.addResult(local, kBuffer);
    }
    if (p.oneIn(5)) {
      const char *type = "memref<19x19xf32, strided<[20, 1], offset: 1>>";
      buffers.push_back(
          {p.define(
               "view",
               format("memref.subview {0}[0, 1] [19, 19] [1, 1] : {1} to {2}",
                      buffers.back().name, kBuffer, type)),
           type});
    }
  }

  void write() {
    std::string total = loop(p.constant(1, "f32"));
    if (carries)
      p.addResult(total, "f32");
  }

private:
  static constexpr const char *kBuffer = "memref<20x20xf32>";

  struct Buffer {
    std::string name, type;
  };

  std::string subscript(const std::string &iv, bool plain) {
    int64_t shift = plain ? 0 : p.pick({0, 0, 1, -1});
    if (!plain && p.oneIn(10))
      return affine ? "3" : p.constant(3);
    if (!plain && p.oneIn(10)) {
      std::string other = p.pick(ivs);
      return affine ? iv + " + " + other
                    : p.define("at", format("arith.addi {0}, {1} : index", iv,
                                            other));
    }
    if (shift == 0)
      return iv;
    if (affine)
      return format("{0} {1} 1", iv, shift > 0 ? "+" : "-");
    return p.define("at",
                    format("arith.{0} {1}, {2} : index",
                           shift > 0 ? "addi" : "subi", iv, p.constant(1)));
  }

  /// "%a[%i, %j] : memref<...>".
  std::string element(const Buffer &buffer, bool plain) {
    bool inOrder = !p.oneIn(4);
    std::string row = subscript(inOrder ? ivs.front() : p.pick(ivs), plain);
    std::string column = subscript(
        inOrder ? ivs[std::min<size_t>(1, ivs.size() - 1)] : p.pick(ivs),
        plain);
    return format("{0}[{1}, {2}] : {3}", buffer.name, row, column, buffer.type);
  }

  std::string combine(const std::string &old, const std::string &value) {
    std::string half = p.define("twice", format("arith.mulf {0}, {1} : f32",
                                                old, p.constant(2, "f32")));
    return p.define("new", format("arith.subf {0}, {1} : f32", value, half));
  }

  std::string statement(const std::string &total) {
    std::string value = p.define("x", dialect + ".load " +
                                          element(p.pick(buffers), p.oneIn(2)));
    if (carries && p.oneIn(2))
      return combine(total, value);
    std::string target = element(p.pick(buffers), !p.oneIn(4));
    if (!p.oneIn(4))
      value = combine(p.define("old", dialect + ".load " + target), value);
    p.line(format("{0}.store {1}, {2}", dialect, value, target));
    return carries ? combine(total, value) : total;
  }

  std::string header(const std::string &iv) {
    auto literal = [&](int64_t value) {
      return affine ? std::to_string(value) : p.constant(value);
    };
    std::string lower = literal(p.pick({1, 1, 2}));
    std::string upper = literal(p.between(3, largestBound));
    if (p.oneIn(5))
      upper = p.argument("n", "index");
    else if (!ivs.empty() && p.oneIn(8))
      upper = affine ? format("{0}({1})", p.map("(d0) -> (d0)"), ivs.back())
                     : ivs.back();
    return format("{0}.for {1} = {2} to {3} step {4}",
                  affine ? "affine" : "scf", iv, lower, upper,
                  literal(p.pick({1, 1, 1, 2})));
  }

  std::string loop(std::string total) {
    std::string iv = p.name(StringRef("ijk").substr(ivs.size(), 1));
    std::string head = header(iv);
    if (carries) {
      std::string carried = p.name("acc");
      head += format(" iter_args({0} = {1}) -> (f32)", carried, total);
      total = carried;
    }
    Strings results = p.open(head, carries, "total");
    ivs.push_back(iv);
    if (ivs.size() == depth || p.oneIn(6))
      total = statement(total);
    if (ivs.size() < depth)
      total = loop(total);
    if (p.oneIn(6))
      total = statement(total);
    ivs.pop_back();
    if (carries)
      p.line(format("{0}.yield {1} : f32", affine ? "affine" : "scf", total));
    p.close();
    return carries ? results[0] : total;
  }

  Program &p;
  bool affine;
  std::string dialect;
  size_t depth;
  bool carries;
  int64_t largestBound = 9;
  std::vector<Buffer> buffers;
  Strings ivs;
};

} // namespace

void writeNest(Program &p) {
  NestWriter writer(p);
  writer.addPlainBuffers();
  writer.write();
}

void writeNestOverViews(Program &p) {
  NestWriter writer(p);
  writer.addViews();
  writer.write();
}

} // namespace mlir::assist
