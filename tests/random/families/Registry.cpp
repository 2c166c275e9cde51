// One structured op from MLIR's registry, with any element types, sizes and
// operands that it takes.

#include "tests/random/Families.h"
#include "tests/random/LinalgBodies.h"
#include "tests/random/LinalgOperands.h"

namespace mlir::assist {

using Group = RegisteredLinalgOp::Group;

static RegisteredLinalgOp pickOp(Random &random, Group group) {
  std::vector<RegisteredLinalgOp> ops;
  for (const RegisteredLinalgOp &op : registeredLinalgOps())
    if (op.group == group)
      // An op whose maps or kind can be chosen stands for many.
      ops.insert(ops.end(), op.has("indexing_maps") ? 5 : 1, op);
  return random.pick(ops);
}

static void writeOp(Program &p, const LinalgForm &form, Storage storage) {
  OperandWriter operands(p, form, storage);
  Strings values, types, scalars, parameters, results;
  for (const LinalgForm::Operand &operand : form.operands) {
    bool isInit = values.size() >= form.inputs().size();
    auto [name, type] = operands.write(operand, isInit);
    values.push_back(name);
    types.push_back(type);
  }
  std::string opening = form.opening(values, types),
              closing = form.closing(types);
  size_t count = storage == Storage::Tensors ? form.inits : 0;

  if (form.body == LinalgForm::Implied) {
    std::string op = closing.empty() ? opening : opening + " " + closing;
    if (count)
      results.push_back(p.define("r", op));
    else
      p.line(op);
  } else {
    for (const LinalgForm::Operand &operand : form.operands) {
      scalars.push_back(p.name("x"));
      parameters.push_back(scalars.back() + ": " + operand.element);
    }
    bool hasLabel = form.body == LinalgForm::InLabel;
    results = p.open(
        hasLabel ? opening : format("{0} ({1})", opening, commas(parameters)),
        count);
    if (hasLabel)
      p.label(commas(parameters));
    writeLinalgBody(p, form, scalars);
    p.close(closing);
  }

  for (auto [result, type] :
       llvm::zip(results, ArrayRef(types).take_back(count))) {
    // A consumer, for the fusions.
    if (p.oneIn(5))
      result = p.define("doubled", format("linalg.add ins({0}, {0} : {1}, {1}) "
                                          "outs({0} : {1}) -> {1}",
                                          result, type));
    p.addResult(result, type);
  }
}

static Storage randomStorage(Random &random) {
  return random.oneIn(4) ? Storage::SeparateBuffers : Storage::Tensors;
}

static void writeAnyOf(Program &p, Group group) {
  LinalgForm form = randomForm(pickOp(p, group), p, /*uniform=*/false);
  writeOp(p, form, randomStorage(p));
}

void writeNamedOp(Program &p) { writeAnyOf(p, Group::Other); }
void writeContraction(Program &p) { writeAnyOf(p, Group::Contraction); }
void writeGeneric(Program &p) { writeAnyOf(p, Group::WithBody); }

void writeConvolution(Program &p) {
  // More actions take the few with one window than the many with more.
  auto windows = [](const LinalgForm &form) {
    return llvm::count_if(form.operands[0].map, [](const Subscript &subscript) {
      return !subscript.isPlain();
    });
  };
  LinalgForm form;
  do
    form = randomForm(pickOp(p, Group::Convolution), p, /*uniform=*/false);
  while (windows(form) > 1 && !p.oneIn(6));
  writeOp(p, form, randomStorage(p));
}

void writeOverlappingOperands(Program &p) {
  Group group =
      p.pick({Group::Other, Group::Other, Group::WithBody, Group::WithBody,
              Group::WithBody, Group::Contraction, Group::Convolution});
  LinalgForm form = randomForm(pickOp(p, group), p, /*uniform=*/true);
  writeOp(p, form, Storage::SharedBuffers);
}

} // namespace mlir::assist
