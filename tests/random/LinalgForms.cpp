#include "tests/random/LinalgForms.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "tests/random/Parsing.h"
#include "tests/random/Scalars.h"

namespace mlir::assist {

ArrayRef<RegisteredLinalgOp> registeredLinalgOps() {
  static const std::vector<RegisteredLinalgOp> ops = [] {
    MLIRContext &context = parsingContext();
    auto *dialect = context.getOrLoadDialect<linalg::LinalgDialect>();
    std::vector<RegisteredLinalgOp> found;
    for (RegisteredOperationName op : context.getRegisteredOperations()) {
      if (!op.hasInterface<linalg::LinalgOp>())
        continue;
      auto group = !dialect->getRegionBuilder(op.getStringRef())
                       ? RegisteredLinalgOp::WithBody
                   : op.hasInterface<linalg::ContractionOpInterface>()
                       ? RegisteredLinalgOp::Contraction
                   : op.hasInterface<linalg::ConvolutionOpInterface>()
                       ? RegisteredLinalgOp::Convolution
                       : RegisteredLinalgOp::Other;
      found.push_back({op.getStringRef().str(), group});
      for (StringAttr attribute : op.getAttributeNames())
        found.back().attributes.push_back(attribute.str());
    }
    return found;
  }();
  return ops;
}

std::string LinalgForm::opening(ArrayRef<std::string> values,
                                ArrayRef<std::string> types) const {
  std::string text = head;
  if (values.size() > inits)
    text += format("\nins({0} : {1})", commas(values.drop_back(inits)),
                   commas(types.drop_back(inits)));
  return text + format("\nouts({0} : {1}){2}", commas(values.take_back(inits)),
                       commas(types.take_back(inits)), tail);
}

std::string LinalgForm::closing(ArrayRef<std::string> types) const {
  if (!listsResults || !StringRef(types.back()).starts_with("tensor"))
    return "";
  return format(inits > 1 ? "-> ({0})" : "-> {0}",
                commas(types.take_back(inits)));
}

namespace {

constexpr size_t kMaxInputs = 5;
constexpr int kMaxTries = 3000;
constexpr int64_t kMaxPoints = 150;

/// A function of just this op, whose body, if it needs one, does nothing.
std::string sampleOf(const LinalgForm &form) {
  Strings values, types, arguments, scalars, yields, yieldTypes;
  for (auto [i, operand] : llvm::enumerate(form.operands)) {
    values.push_back(format("%t{0}", i));
    types.push_back(operand.isScalar
                        ? operand.element
                        : format("tensor<{0}>",
                                 shapeText(shapeOf(operand.map, form.extents),
                                           operand.element)));
    arguments.push_back(values.back() + ": " + types.back());
    scalars.push_back(format("%s{0}: {1}", i, operand.element));
    if (i >= form.inputs().size()) {
      yields.push_back(format("%s{0}", i));
      yieldTypes.push_back(operand.element);
    }
  }
  const char *body = form.body == LinalgForm::Implied ? ""
                     : form.body == LinalgForm::InLabel
                         ? "{{ ^bb0({0}): linalg.yield {1} : {2} }"
                         : "({0}) {{ linalg.yield {1} : {2} }";
  return format(
      "func.func @f({0}) {{\n{1} {2} {3}\nreturn\n}", commas(arguments),
      form.opening(values, types),
      format(body, commas(scalars), commas(yields), commas(yieldTypes)),
      form.closing(types));
}

/// One try at a form.
class FormChooser {
public:
  FormChooser(const RegisteredLinalgOp &op, Random &random)
      : op(op), random(random), rank(random.pick({0, 1, 1, 1, 2, 2, 2, 2, 3})) {
    form.head = op.name;
  }

  std::optional<LinalgForm> choose(Strings someElements) {
    elements = std::move(someElements);
    if (op.group == RegisteredLinalgOp::WithBody)
      chooseOwnStructure();
    else if (!chooseAttributes())
      return std::nullopt;
    chooseExtents();
    for (LinalgForm::Operand &operand :
         MutableArrayRef(form.operands).drop_back(form.inits))
      operand.isScalar = operand.map.empty() && !random.oneIn(3);
    if (convertsToPoison() || !isValid(sampleOf(form)))
      return std::nullopt;
    return form;
  }

private:
  /// Each loop with odds of 1 in `odds`.
  std::vector<size_t> someLoops(int odds) {
    std::vector<size_t> loops;
    for (size_t loop = 0; loop < rank; ++loop)
      if (random.oneIn(odds))
        loops.push_back(loop);
    return loops;
  }
  std::vector<size_t> allLoops() { return someLoops(1); }

  /// The last of `elements` is for the inits.
  void setOperands(ArrayRef<IndexingMap> maps) {
    form.operands.clear();
    for (auto [i, map] : llvm::enumerate(maps))
      form.operands.push_back(
          {i + form.inits < maps.size() ? elements[i] : elements.back(), map});
  }

  /// Lets MLIR give the maps and iterators that the text so far implies.
  bool askForStructure() {
    form.extents.assign(rank, 2);
    for (size_t inputs = 1; inputs <= kMaxInputs; ++inputs) {
      setOperands(std::vector(inputs + 1, mapOfLoops(allLoops())));
      std::string error;
      OwningOpRef<ModuleOp> module = parseUnverified(sampleOf(form), error);
      if (StringRef(error).contains("region expects"))
        continue;
      if (module)
        module->walk([&](linalg::LinalgOp parsed) { readStructure(parsed); });
      return bool(module);
    }
    return false;
  }

  void readStructure(linalg::LinalgOp parsed) {
    form.reduces.clear();
    for (utils::IteratorType type : parsed.getIteratorTypesArray())
      form.reduces.push_back(type == utils::IteratorType::reduction);
    for (auto [operand, map] :
         llvm::zip(form.operands, parsed.getIndexingMapsArray())) {
      operand.map.assign(map.getNumResults(), {});
      for (size_t loop = 0; loop < map.getNumDims(); ++loop) {
        Sizes unit(map.getNumDims());
        unit[loop] = 1;
        for (auto [subscript, factor] :
             llvm::zip(operand.map, map.compose(unit)))
          if (factor)
            subscript.terms.push_back({loop, factor});
      }
    }
  }

  /// Upstream aborts on an operand of the wrong class for the kind.
  bool chooseKind() {
    StringRef kind = stringifyElementwiseKind(linalg::ElementwiseKind(
        random.between(0, linalg::getMaxEnumValForElementwiseKind())));
    form.head += format(" kind=#linalg.elementwise_kind<{0}>", kind);
    std::string element = elements.back();
    elements.assign(elements.size(), element);
    if (linalg::symbolizeTernaryFn(kind))
      elements[0] = "i1";
    if (linalg::symbolizeUnaryFn(kind) || kind.ends_with("f"))
      return isFloatType(element);
    return element != "i1" &&
           !(kind.ends_with("unsigned") && isFloatType(element));
  }

  std::string windowAttribute(StringRef name) {
    Sizes values;
    for (const Subscript &subscript : form.operands[0].map)
      if (!subscript.isPlain())
        values.push_back(random.pick({1, 1, 1, 2, 2, 3}));
    return format("{0} = dense<[{1}]> : tensor<{2}xi64>", name,
                  llvm::iterator_range(values), values.size());
  }

  /// Permutes the subscripts, and broadcasts an input along some loops.
  std::vector<IndexingMap> variedMaps() {
    std::vector<IndexingMap> maps;
    for (const LinalgForm::Operand &operand : form.operands) {
      IndexingMap &map = maps.emplace_back(operand.map);
      random.shuffle(map);
      if (maps.size() < form.operands.size() && !map.empty() && random.oneIn(4))
        map.pop_back();
    }
    return maps;
  }

  bool chooseAttributes() {
    // Upstream crashes on an empty permutation.
    if (op.has("permutation") && rank == 0)
      return false;
    if (op.has("kind") && !chooseKind())
      return false;
    for (StringRef name : {"permutation", "dimensions"}) {
      if (!op.has(name))
        continue;
      std::vector<size_t> loops = someLoops(name == "dimensions" ? 2 : 1);
      if (name == "permutation")
        random.shuffle(loops);
      form.tail = format(" {0} = [{1}]", name, llvm::iterator_range(loops));
      form.listsResults = false;
    }

    bool hasDefaultMaps = askForStructure();
    if (op.has("indexing_maps") && !hasDefaultMaps) {
      Contraction contraction = randomContraction(random);
      form.head +=
          " " + mapsAttribute(contraction.maps, contraction.reduces.size());
    } else if (!hasDefaultMaps) {
      return false;
    } else if (op.has("indexing_maps") && random.oneIn(2)) {
      form.head += " " + mapsAttribute(variedMaps(), form.reduces.size());
    }
    Strings attributes;
    for (StringRef name : {"strides", "dilations"})
      if (op.has(name))
        attributes.push_back(windowAttribute(name));
    if (op.has("cast") && random.oneIn(2))
      attributes.push_back("cast = #linalg.type_fn<cast_unsigned>");
    if (!attributes.empty())
      form.head += " {" + commas(attributes) + "}";
    return form.head == op.name || askForStructure();
  }

  /// An input of a generic op, which may skip loops or slide a window.
  IndexingMap inputMap(bool isFirst) {
    std::vector<size_t> loops =
        someLoops(random.oneIn(isFirst ? 4 : 2) ? 2 : 1);
    if (random.oneIn(3))
      random.shuffle(loops);
    IndexingMap map = mapOfLoops(loops);
    if (map.size() > 1 && random.oneIn(4)) {
      map[map.size() - 2].terms = {{loops.end()[-2], random.pick({1, 1, 2})},
                                   {loops.back(), random.pick({1, 2, 3})}};
      map.pop_back();
    } else if (!map.empty() && random.oneIn(12)) {
      // A diagonal, or a fixed row.
      map.push_back(random.oneIn(2) ? map.front() : Subscript());
    }
    return map;
  }

  void chooseOwnStructure() {
    bool isGeneric = op.has("iterator_types"), isReduce = op.has("dimensions");
    std::vector<size_t> reduced, kept;
    if (isReduce || (isGeneric && !random.oneIn(3)))
      reduced = someLoops(2);
    for (size_t loop : allLoops()) {
      form.reduces.push_back(llvm::is_contained(reduced, loop));
      if (!form.reduces.back())
        kept.push_back(loop);
    }
    form.inits = (isGeneric || isReduce) && random.oneIn(6) ? 2 : 1;
    std::vector<IndexingMap> maps;
    for (size_t i = isReduce ? form.inits : random.pick({0, 1, 1, 2, 2, 2, 3});
         i--;)
      maps.push_back(isGeneric ? inputMap(maps.empty())
                               : mapOfLoops(allLoops()));
    for (size_t i = 0; i < form.inits; ++i) {
      if (isGeneric && random.oneIn(2))
        random.shuffle(kept);
      maps.push_back(mapOfLoops(kept));
    }
    setOperands(maps);
    form.body = isGeneric ? LinalgForm::InLabel : LinalgForm::BeforeBrace;
    form.listsResults = isGeneric;
    if (isGeneric)
      form.head += format(" {{{0},\n{1}}", mapsAttribute(maps, rank),
                          iteratorsAttribute(form.reduces));
    if (isReduce)
      form.tail = format(" dimensions = [{0}]", llvm::iterator_range(reduced));
  }

  void chooseExtents() {
    size_t loops = form.reduces.size();
    int64_t common = random.oneIn(4) ? random.between(2, 4) : 0;
    form.extents.resize(loops);
    for (int64_t &extent : form.extents)
      extent = common ? common : random.pick({1, 1, 2, 2, 3, 3, 4, 4, 5, 7, 8});
    while (llvm::product_of(form.extents) > kMaxPoints)
      form.extents[random.between(0, loops - 1)] = random.between(1, 2);
    if (loops && random.oneIn(10))
      form.extents[random.between(0, loops - 1)] = 0;
  }

  /// A float that an integer cannot hold has no one value after its cast.
  bool convertsToPoison() const {
    StringRef result = elements.back();
    bool holds = (result == "i32" || result == "i64") &&
                 !StringRef(form.head).contains("unsigned");
    return form.body == LinalgForm::Implied && !isFloatType(result) && !holds &&
           llvm::any_of(form.inputs(), [](const LinalgForm::Operand &operand) {
             return isFloatType(operand.element);
           });
  }

  const RegisteredLinalgOp &op;
  Random &random;
  size_t rank;
  Strings elements;
  LinalgForm form;
};

/// For the most inputs that an op has, and then the inits.
Strings randomElements(Random &random, bool uniform, bool desperate) {
  Strings elements(kMaxInputs + 1, randomElementType(random));
  if (desperate) {
    for (std::string &element : elements)
      element = random.pick({"f64", "i32", "i1"});
  } else if (!uniform && random.oneIn(2)) {
    // Mostly widening or narrowing, and at times a cast of any kind.
    for (size_t i : {kMaxInputs, size_t(random.oneIn(3) ? 0 : kMaxInputs)}) {
      bool wasFloat = isFloatType(elements[i]);
      do
        elements[i] = randomElementType(random);
      while (isFloatType(elements[i]) != wasFloat && !random.oneIn(6));
    }
  }
  return elements;
}

} // namespace

LinalgForm randomForm(const RegisteredLinalgOp &op, Random &random,
                      bool uniform) {
  // A few ops need certain types in certain places.
  constexpr int kUsualTries = 30;
  for (int tries = 0; tries < kMaxTries; ++tries)
    if (std::optional<LinalgForm> form =
            FormChooser(op, random)
                .choose(randomElements(random, uniform, tries >= kUsualTries)))
      return *form;
  llvm::report_fatal_error("found no valid form of " + Twine(op.name));
}

} // namespace mlir::assist
