// manual
// The plain case: one output is overwritten in full, the other is accumulated into and must stay.
// action: remove-outs-dependency
// expect: apply
// run: 5x3, 5x3, 5x3
func.func @kernel(%a: tensor<?x3xf32>, %scratch: tensor<?x3xf32>, %totals: tensor<?x3xf32>) -> (tensor<?x3xf32>, tensor<?x3xf32>) {
  // %scratch only lends its shape.
  %squares, %updated = linalg.generic { // <- here
      indexing_maps = [affine_map<(i, j) -> (i, j)>,
                       affine_map<(i, j) -> (i, j)>,
                       affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<?x3xf32>) outs(%scratch, %totals : tensor<?x3xf32>, tensor<?x3xf32>) {
  ^bb0(%x: f32, %unused: f32, %old: f32):
    %square = arith.mulf %x, %x : f32
    %new = arith.addf %old, %square : f32
    linalg.yield %square, %new : f32, f32
  } -> (tensor<?x3xf32>, tensor<?x3xf32>)
  return %squares, %updated : tensor<?x3xf32>, tensor<?x3xf32>
}
