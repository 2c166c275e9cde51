// The stock passes cannot lower a vector.contract of indices.
// action: vectorize
// expect: apply
func.func @kernel(%a: tensor<2x3xindex>, %v: tensor<3xindex>, %o: tensor<2xindex>) -> tensor<2xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} // <- here
      ins(%a, %v : tensor<2x3xindex>, tensor<3xindex>) outs(%o : tensor<2xindex>) {
  ^bb0(%x: index, %y: index, %acc: index):
    %product = arith.muli %x, %y : index
    %sum = arith.addi %acc, %product : index
    linalg.yield %sum : index
  } -> tensor<2xindex>
  return %r : tensor<2xindex>
}
