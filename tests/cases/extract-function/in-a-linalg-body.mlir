// The index is passed in.
// action: extract-function
// expect: apply
func.func @kernel(%t: tensor<4xindex>) -> tensor<4xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%t : tensor<4xindex>) {
  ^bb0(%old: index):
    %i = linalg.index 0 : index
    %new = arith.addi %old, %i : index // <- here
    linalg.yield %new : index
  } -> tensor<4xindex>
  return %r : tensor<4xindex>
}
