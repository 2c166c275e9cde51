// The value depends on the position.
// action: decompose
// expect: apply
func.func @kernel(%x: tensor<?x3xindex>) -> tensor<?x6xindex> {
  // The only op.
  %y = tensor.pad %x low[1, 2] high[0, 1] { // <- here
  ^bb0(%i: index, %j: index):
    %value = arith.addi %i, %j : index
    tensor.yield %value : index
  } : tensor<?x3xindex> to tensor<?x6xindex>
  return %y : tensor<?x6xindex>
}
