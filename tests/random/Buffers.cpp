#include "tests/random/Buffers.h"
#include "tests/random/Scalars.h"

namespace mlir::assist {

constexpr int64_t kDynamic = -1;
/// A global's elements are spelled out.
constexpr int64_t kMaxGlobalElements = 150;

static int64_t countElements(const Sizes &sizes) {
  return llvm::product_of(sizes);
}

Buffer Buffer::plain(const Sizes &sizes, StringRef element) {
  Buffer buffer{"", element.str(), sizes, Sizes(sizes.size(), 1)};
  for (size_t d = sizes.size(); d-- > 1;)
    buffer.strides[d - 1] = buffer.strides[d] * sizes[d];
  return buffer;
}

std::string Buffer::type() const {
  auto number = [](int64_t n) { return n < 0 ? "?" : std::to_string(n); };
  return format(
      hasLayout ? "memref<{0}, strided<[{1}], offset: {2}>>" : "memref<{0}>",
      shapeText(sizes, element),
      llvm::join(llvm::map_range(strides, number), ", "), number(offset));
}

static std::string randomElements(Random &random, ArrayRef<int64_t> sizes,
                                  StringRef element) {
  if (sizes.empty())
    return literal(random.between(1, 7), element);
  Strings parts(sizes.front());
  for (std::string &part : parts)
    part = randomElements(random, sizes.drop_front(), element);
  return "[" + commas(parts) + "]";
}

static bool suitsGlobal(const Sizes &sizes) {
  return countElements(sizes) > 0 && countElements(sizes) <= kMaxGlobalElements;
}

std::string BufferWriter::declareGlobal(const Buffer &buffer, bool isConstant) {
  std::string symbol = p.symbol("table");
  p.declare(format("memref.global \"private\" {0}@{1} : {2} = dense<{3}>",
                   isConstant ? "constant " : "", symbol, buffer.type(),
                   randomElements(p, buffer.sizes, buffer.element)));
  return format("memref.get_global @{0} : {1}", symbol, buffer.type());
}

Buffer BufferWriter::constant(const Sizes &sizes, StringRef element) {
  Buffer buffer = Buffer::plain(sizes, element);
  std::string getter = declareGlobal(buffer, /*isConstant=*/true);
  buffer.name = p.oneIn(2) ? p.passedArgument("table", buffer.type(), getter)
                           : p.define("table", getter);
  return buffer;
}

BufferWriter::Root BufferWriter::makeRoot(const Sizes &sizes,
                                          StringRef element) {
  Buffer buffer = Buffer::plain(sizes, element);
  std::string type = buffer.type();
  if (suitsGlobal(sizes) && p.oneIn(5)) {
    std::string getter = declareGlobal(buffer, /*isConstant=*/false);
    buffer.name = p.define("global", getter);
    return {buffer, getter};
  }
  buffer.name =
      p.argument("m", type, marksNoAlias && !p.oneIn(5) ? "llvm.noalias" : "");
  if (p.oneIn(5)) {
    std::string local = p.define("local", "memref.alloc() : " + type);
    p.line(
        format("memref.copy {0}, {1} : {2} to {2}", buffer.name, local, type));
    p.addResult(buffer.name = local, type);
  }
  return {buffer, ""};
}

Buffer BufferWriter::separate(const Sizes &sizes, StringRef element,
                              bool written) {
  if (!written && suitsGlobal(sizes) && p.oneIn(10))
    return constant(sizes, element);
  return makeRoot(sizes, element).buffer;
}

Buffer BufferWriter::rootFor(const Sizes &sizes, StringRef element) {
  for (Root root : roots) {
    if (root.buffer.element != element ||
        countElements(root.buffer.sizes) <= countElements(sizes) || p.oneIn(8))
      continue;
    if (!root.getter.empty() && p.oneIn(2))
      root.buffer.name = p.define("global", root.getter);
    return root.buffer;
  }
  // Some have room for views side by side.
  Sizes larger = sizes.empty() ? Sizes{1} : sizes;
  for (int64_t &size : larger)
    size += sizes.size() > 3 ? size == 0 : 2;
  larger[0] *= p.pick({1, 1, 2});
  larger.back() += sizes.size() > 3;
  return roots.emplace_back(makeRoot(larger, element)).buffer;
}

std::optional<Buffer> BufferWriter::subview(const Buffer &root,
                                            const Sizes &sizes) {
  if (root.sizes.size() < sizes.size())
    return std::nullopt;
  // A view of lower rank is one row or plane.
  size_t dropped = root.sizes.size() - sizes.size();
  Sizes full(dropped, 1), steps;
  llvm::append_range(full, sizes);
  if (!llvm::equal(full, root.sizes, std::less_equal()) ||
      (dropped && llvm::is_contained(sizes, 1)))
    return std::nullopt;

  Buffer view{"", root.element, sizes, {}, 0, /*hasLayout=*/true};
  Strings offsets;
  for (auto [d, size] : llvm::enumerate(full)) {
    int64_t step = p.oneIn(20)                               ? 0
                   : 2 * size <= root.sizes[d] && p.oneIn(3) ? 2
                                                             : 1;
    int64_t room = root.sizes[d] - 1 - std::max<int64_t>(size - 1, 0) * step;
    int64_t offset = std::min(room, p.pick<int64_t>({0, 0, 1, 1, 2, room}));
    bool isDynamic = p.oneIn(10);
    offsets.push_back(isDynamic ? writeSmallIndex(p, room, p.oneIn(2))
                                : std::to_string(offset));
    view.offset = isDynamic || view.offset < 0
                      ? kDynamic
                      : view.offset + offset * root.strides[d];
    steps.push_back(step);
    if (d >= dropped)
      view.strides.push_back(step * root.strides[d]);
  }
  view.name = p.define(
      "view", format("memref.subview {0}[{1}] [{2}] [{3}]\n: {4} to {5}",
                     root.name, commas(offsets), llvm::iterator_range(full),
                     llvm::iterator_range(steps), root.type(), view.type()));
  return view;
}

Buffer BufferWriter::reinterpret(const Buffer &root, const Sizes &sizes) {
  Buffer view = Buffer::plain(sizes, root.element);
  view.hasLayout = true;
  if (p.oneIn(4)) {
    view.strides = Buffer::plain({sizes.rbegin(), sizes.rend()}, "").strides;
    std::reverse(view.strides.begin(), view.strides.end());
  }
  Strings strides;
  int64_t room = countElements(root.sizes) - 1;
  for (auto [size, stride] : llvm::zip(sizes, view.strides)) {
    // A stride below the compact one makes the view overlap itself.
    if (p.oneIn(4))
      stride =
          std::clamp<int64_t>(p.pick<int64_t>({0, 1, stride - 1}), 0, stride);
    room -= std::max<int64_t>(size - 1, 0) * stride;
    strides.push_back(std::to_string(stride));
    if (p.oneIn(10)) {
      strides.back() = writeSmallIndex(p, stride, /*showsLimit=*/false);
      stride = kDynamic;
    }
  }
  view.offset = std::clamp<int64_t>(p.pick<int64_t>({0, 1, 2, room}), 0,
                                    std::max<int64_t>(room, 0));
  // The offset counts from the allocation, even if the source is a part of it.
  Buffer source = root;
  if (p.oneIn(4))
    source = subview(root, Sizes(root.sizes.size(), 1)).value_or(root);
  view.name = p.define(
      "view", format("memref.reinterpret_cast {0} to offset: [{1}], sizes: "
                     "[{2}], strides: [{3}]\n: {4} to {5}",
                     source.name, view.offset, llvm::iterator_range(sizes),
                     commas(strides), source.type(), view.type()));
  return view;
}

/// Hides the layout, and perhaps which of two views it is.
Buffer BufferWriter::obscure(const Buffer &view) {
  Buffer any{"",         view.element,
             view.sizes, Sizes(view.sizes.size(), kDynamic),
             kDynamic,   true};
  auto cast = [&](const Buffer &from) {
    return p.define("any", format("memref.cast {0} : {1} to {2}", from.name,
                                  from.type(), any.type()));
  };
  any.name = cast(view);
  if (p.oneIn(2)) {
    std::string other = cast(separate(view.sizes, view.element, true));
    any.name = p.define("either", format("arith.select {0}, {1}, {2} : {3}",
                                         p.argument("first", "i1"), any.name,
                                         other, any.type()));
  }
  return any;
}

Buffer BufferWriter::shared(const Sizes &sizes, StringRef element) {
  for (const Buffer &view : views)
    if (view.sizes == sizes && view.element == element && p.oneIn(5))
      return view;
  if (p.oneIn(8) || countElements(sizes) == 0)
    return views.emplace_back(separate(sizes, element, true));
  Buffer root = rootFor(sizes, element);
  std::optional<Buffer> view = p.oneIn(3) ? std::nullopt : subview(root, sizes);
  if (!view)
    view = reinterpret(root, sizes);
  return views.emplace_back(p.oneIn(8) ? obscure(*view) : *view);
}

} // namespace mlir::assist
