// Raise a loop nest to linalg.
//
//   for %i { store 0, %y[%i]  for %j { %y[%i] += %a[%i, %j] } }
// becomes
//   linalg.fill ins(%zero) outs(%y)
//   linalg.generic ins(%a) outs(%y) { addf }
//
// Each statement (see NestForm.h) becomes an op with the loops in their old
// order. Legal when no statement needs what a later one did in an earlier
// iteration, and each one gets at what it writes by one set of indices.

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "transforms/actions/Naming.h"
#include "transforms/actions/NoAlias.h"
#include "transforms/actions/loops/CellOperands.h"
#include "transforms/actions/loops/LoopEditing.h"
#include "transforms/legality/Iterations.h"
#include "transforms/legality/StatementOrder.h"
#include "transforms/legality/TripCount.h"

namespace mlir::assist {
namespace {

using Cell = NestForm::Cell;
using Statement = NestForm::Statement;

class Raiser {
public:
  Raiser(Rewriter &rewriter, Operation *nest, const NestForm &form)
      : rewriter(rewriter), nest(nest), form(form),
        operands(rewriter, nest, form), loc(rewriter.getUnknownLoc()) {}

  std::string run();

private:
  void raise(const Statement &statement);
  Value testThatLoopsRun(const Statement &statement);
  void buildOps(const Statement &statement, ArrayRef<Cell> cells,
                ArrayRef<Window> windows);
  Operation *buildGeneric(const Statement &statement, ArrayRef<Cell> cells,
                          ArrayRef<Window> windows);
  void buildBody(const Statement &statement, ArrayRef<Cell> cells, Block *body);
  Location locate(const Statement &statement) const;
  Value resultFor(OpResult result);

  Rewriter &rewriter;
  Operation *nest;
  const NestForm &form;
  CellOperands operands;
  Location loc;
  /// Each new linalg op, and the statement that it stands for.
  SmallVector<std::pair<Operation *, const Statement *>> made;
};

/// The op inherits the comments of these loops, loads and stores.
Location Raiser::locate(const Statement &statement) const {
  SmallVector<Location> sources;
  if (made.empty())
    sources.push_back(helperLocation(nest));
  for (unsigned axis : statement.axes)
    if (Operation *loop = form.axes[axis].loop; loop != nest)
      sources.push_back(helperLocation(loop));
  for (Operation *op : statement.accesses)
    sources.push_back(helperLocation(op));
  return rewriter.getFusedLoc(sources);
}

/// Null if they surely do.
Value Raiser::testThatLoopsRun(const Statement &statement) {
  Value all;
  for (unsigned axis : statement.axes) {
    const NestForm::Axis &loop = form.axes[axis];
    auto count = dyn_cast<Value>(operands.countOf(axis));
    if (!count || isSurelyPositive(count, nest))
      continue;
    Value runs =
        arith::CmpIOp::create(rewriter, loc, arith::CmpIPredicate::sgt, count,
                              arith::ConstantIndexOp::create(rewriter, loc, 0));
    suggestName(runs, loop.counter, "runs");
    if (all) {
      runs = arith::AndIOp::create(rewriter, loc, all, runs);
      suggestName(runs, loop.counter, "reached");
    }
    all = runs;
  }
  return all;
}

void Raiser::buildBody(const Statement &statement, ArrayRef<Cell> cells,
                       Block *body) {
  // Inputs that only give a loop its size come before those of the cells.
  auto arguments = body->getArguments().take_back(cells.size());
  IRMapping mapping;
  for (Value input : statement.inputs) {
    Value argument =
        arguments[llvm::find(cells, form.elements.at(input)) - cells.begin()];
    mapping.map(input, argument);
    if (!nameOf(argument))
      suggestName(argument, input, "");
  }
  for (auto [argument, cell] : llvm::zip(arguments, cells))
    nameIfNew(argument, cell.array, "elem");
  for (auto [dim, number] : llvm::enumerate(statement.axes)) {
    const NestForm::Axis &axis = form.axes[number];
    Value position = linalg::IndexOp::create(rewriter, loc, dim);
    Value index = getValueOrCreateConstantIndexOp(
        rewriter, loc,
        operands.evaluate(axis.lower + rewriter.getAffineDimExpr(0) * axis.step,
                          {position}));
    Value counter = getValueOrCreateCastToIndexLike(
        rewriter, loc, axis.counter.getType(), index);
    nameIfNew(counter, axis.counter, "");
    nameIfNew(index, axis.counter, "index");
    nameIfNew(position, axis.counter, "number");
    mapping.map(axis.counter, counter);
  }
  for (Operation *op : statement.body) {
    if (Value stored = form.forwarded.lookup(op->getResult(0)))
      mapping.map(op->getResult(0), mapping.lookupOrDefault(stored));
    else
      rewriter.clone(*op, mapping);
  }
  linalg::YieldOp::create(
      rewriter, loc, llvm::map_to_vector(statement.outputs, [&](auto &output) {
        return mapping.lookupOrDefault(output.second);
      }));
}

Operation *Raiser::buildGeneric(const Statement &statement,
                                ArrayRef<Cell> cells,
                                ArrayRef<Window> windows) {
  SmallVector<Value> values;
  SmallVector<AffineMap> maps;
  SmallVector<utils::IteratorType> iterators;
  for (auto [dim, axis] : llvm::enumerate(statement.axes)) {
    bool isParallel =
        llvm::all_of(statement.outputs, [&, axis = axis](auto &output) {
          return output.first.varies(axis);
        });
    iterators.push_back(isParallel ? utils::IteratorType::parallel
                                   : utils::IteratorType::reduction);
    AffineExpr loop = rewriter.getAffineDimExpr(dim);
    if (llvm::any_of(windows, [&](const Window &window) {
          return window.map.getResultPosition(loop).has_value();
        }))
      continue;
    // As for the window of a pooling, only the shape of this input matters.
    values.push_back(
        operands.allocate(axis, statement.outputs[0].second.getType()));
    suggestName(values.back(), form.axes[axis].counter, "range");
    maps.push_back(AffineMap::get(statement.axes.size(), 0, loop));
  }
  for (const Window &window : windows) {
    values.push_back(operands.read(window));
    maps.push_back(window.map);
  }
  ValueRange inputs = ValueRange(values).drop_back(statement.outputs.size()),
             inits = ValueRange(values).take_back(statement.outputs.size());
  auto generic =
      linalg::GenericOp::create(rewriter, locate(statement),
                                form.onTensors ? TypeRange(inits) : TypeRange(),
                                inputs, inits, maps, iterators);

  OpBuilder::InsertionGuard guard(rewriter);
  Block *body = rewriter.createBlock(&generic.getRegion());
  for (Value value : values)
    body->addArgument(getElementTypeOrSelf(value), loc);
  for (auto [argument, range] :
       llvm::zip(body->getArguments().drop_back(cells.size()), values))
    suggestName(argument, range, "elem");
  buildBody(statement, cells, body);
  return generic;
}

void Raiser::buildOps(const Statement &statement, ArrayRef<Cell> cells,
                      ArrayRef<Window> windows) {
  bool fills = llvm::all_of(statement.outputs, [&](auto &output) {
    Value value = output.second;
    return !nest->isAncestor(value.getParentBlock()->getParentOp()) &&
           llvm::all_of(statement.axes, [&](unsigned axis) {
             return output.first.varies(axis);
           });
  });
  ArrayRef<Window> written = windows.take_back(statement.outputs.size());
  SmallVector<Value> results;
  auto add = [&](Operation *op) {
    made.emplace_back(op, &statement);
    llvm::append_range(results, op->getResults());
  };
  if (!fills)
    add(buildGeneric(statement, cells, windows));
  else
    for (auto [window, output] : llvm::zip(written, statement.outputs))
      add(linalg::FillOp::create(rewriter, locate(statement), output.second,
                                 operands.read(window)));
  for (auto [window, result] : llvm::zip(written, results)) {
    suggestName(result, window.array, fills ? "filled" : "updated");
    operands.write(window, result);
  }
}

void Raiser::raise(const Statement &statement) {
  auto outputs =
      llvm::to_vector_of<Cell>(llvm::make_first_range(statement.outputs));
  SmallVector<Cell> cells;
  for (Value input : statement.inputs)
    if (const Cell &cell = form.elements.at(input);
        !llvm::is_contained(cells, cell) && !llvm::is_contained(outputs, cell))
      cells.push_back(cell);
  llvm::append_range(cells, outputs);
  auto windows = llvm::map_to_vector<0>(cells, [&](const Cell &cell) {
    return operands.windowOf(cell, statement.axes);
  });
  // The slices of a stencil are told apart by what is loaded from them.
  for (Value input : statement.inputs) {
    const Cell &cell = form.elements.at(input);
    ValueName name = nameOf(input);
    if (name && !name.isNumbered() &&
        llvm::count_if(cells, [&](const Cell &other) {
          return other.array == cell.array;
        }) > 1)
      windows[llvm::find(cells, cell) - cells.begin()].role = name.base;
  }
  // Where no iteration runs, a slice may be out of bounds, and upstream's
  // bufferizer may lose an init that the body does not read.
  auto mayBeLost = [&](const Cell &output) {
    return form.onTensors &&
           !llvm::all_of(statement.axes,
                         [&](unsigned axis) { return output.varies(axis); }) &&
           llvm::none_of(statement.inputs, [&](Value input) {
             return form.elements.at(input) == output;
           });
  };
  Value runs =
      llvm::all_of(windows, [](auto &window) { return window.isWhole; }) &&
              llvm::none_of(outputs, mayBeLost)
          ? Value()
          : testThatLoopsRun(statement);
  if (!runs)
    return buildOps(statement, cells, windows);

  llvm::SetVector<Value> arrays;
  for (const Cell &cell : outputs)
    if (form.onTensors)
      arrays.insert(cell.array);
  auto states = [&] {
    return llvm::map_to_vector(
        arrays, [&](Value array) { return operands.stateOf(array); });
  };
  SmallVector<Value> before = states();
  auto guard =
      scf::IfOp::create(rewriter, locate(statement),
                        TypeRange(ValueRange(before)), runs, form.onTensors);
  OpBuilder::InsertionGuard restore(rewriter);
  rewriter.setInsertionPointToStart(guard.thenBlock());
  buildOps(statement, cells, windows);
  if (!form.onTensors)
    return;
  scf::YieldOp::create(rewriter, loc, states());
  rewriter.setInsertionPointToStart(guard.elseBlock());
  scf::YieldOp::create(rewriter, loc, before);
  for (auto [array, result] : llvm::zip(arrays, guard.getResults())) {
    suggestName(result, array, "next");
    operands.setState(array, result);
  }
}

Value Raiser::resultFor(OpResult result) {
  Value state = operands.stateOf(
      cast<Loop>(nest).getRegionIterArgs()[result.getResultNumber()]);
  if (state.getType() == result.getType())
    return state;
  if (form.onTensors)
    return tensor::ExtractOp::create(rewriter, loc, state, ValueRange());
  return memref::LoadOp::create(rewriter, loc, state, ValueRange());
}

std::string Raiser::run() {
  std::string name = describe(nest);
  for (const Cell &cell : form.temporaries) {
    auto axes = llvm::map_to_vector(cell.indices, [](const LinearIndex &index) {
      return index.weights.begin()->first;
    });
    operands.setState(cell.array,
                      operands.allocate(axes, cell.array.getType()));
    suggestName(operands.stateOf(cell.array), cell.array, "buffer");
  }
  for (const Statement &statement : form.statements)
    if (!statement.outputs.empty())
      raise(statement);
  auto results = llvm::map_to_vector(
      nest->getResults(), [&](OpResult result) { return resultFor(result); });

  size_t depth = 0;
  for (const Statement *statement : llvm::make_second_range(made))
    depth = std::max(depth, statement->axes.size());
  Operation *main = nullptr;
  for (auto [op, statement] : made) {
    if (statement->axes.size() < depth)
      continue;
    main = op;
    rewriter.addHandle("result", op);
    for (const NestForm::Axis &axis : form.axes)
      inheritAttributes(op, axis.loop);
  }
  rewriter.nameSuccessor(nest, main);
  rewriter.replaceKeepingNames(nest, results);
  return name + " becomes " + counted(made.size(), "linalg op") +
         (form.temporaries.empty()
              ? ""
              : ", with " + counted(form.temporaries.size(), "new array") +
                    " for what the loops carried");
}

} // namespace

static llvm::Expected<Plan> plan(Operation *nest, const Options &options) {
  bool assumeNoAlias = options.boolean(kAssumeNoAlias);
  auto form = NestForm::read(nest, assumeNoAlias);
  if (!form)
    return form.takeError();
  auto assumed = proveStatementsSeparable(nest, *form, assumeNoAlias);
  if (!assumed)
    return assumed.takeError();
  return assumingNoAliasIf(
      *assumed,
      {"Raise to linalg (" + describe(nest) + ")",
       [nest, form = std::move(*form)](Rewriter &rewriter) {
         rewriter.getContext()
             ->loadDialect<linalg::LinalgDialect, memref::MemRefDialect>();
         for (Operation *op : form.invariants)
           rewriter.moveOpBefore(op, nest);
         rewriter.setInsertionPoint(nest);
         return Raiser(rewriter, nest, form).run();
       }});
}

static Presets presets(Operation *nest) {
  auto form =
      llvm::expectedToOptional(NestForm::read(nest, /*assumeNoAlias=*/false));
  // A lone loop that sums into a scalar gains little from an array for it.
  return presetsWithAndWithoutAssumption(
      form && (form->axes.size() > 1 || form->temporaries.empty()));
}

Action raiseToLinalgAction() {
  return {
      .id = "raise-to-linalg",
      .title = "Raise to linalg",
      .description =
          "Turns a nest of loads, stores and scalar arithmetic, on memrefs or "
          "tensors, into ops that `tile` and `vectorize` take. Each run of ops "
          "between the starts and ends of loops becomes a linalg.generic or "
          "linalg.fill on slices of the arrays. A scalar iter_arg is kept in "
          "the element that it is stored to, or else in a new array. If a loop "
          "may not run, its slices go under an `scf.if`. `result` holds the "
          "ops with the most loops, which get the attributes of the nest.",
      .cursor = "the outer loop of a nest of scf or affine, parallel or not",
      .refusals =
          "The nest is not rectangular, or a step is not constant. An "
          "iteration needs what another wrote, other than as a reduction. The "
          "indices of a store are no ascending slice. The body has other "
          "effects, or a load or store under an `if`. Arguments may alias, "
          "unless you assume not.",
      .options = {assumeNoAliasOption()},
      .handles = {"result"},
      .worksOn = isBoundedLoop,
      .presets = presets,
      .plan = plan};
}

} // namespace mlir::assist
