// manual
// Squares fused into their row sums, with dynamic sizes.
// action: fuse-elementwise
// expect: apply
// run: 4x5, 4
// run: 3x0, 3
func.func @kernel(%a: tensor<?x?xf32>, %seed: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %a, %c0 : tensor<?x?xf32>
  %cols = tensor.dim %a, %c1 : tensor<?x?xf32>
  %empty = tensor.empty(%rows, %cols) : tensor<?x?xf32>
  %squares = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>,
                       affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<?x?xf32>) outs(%empty : tensor<?x?xf32>) {
  ^bb0(%x: f32, %unused: f32):
    %square = arith.mulf %x, %x : f32
    linalg.yield %square : f32
  } -> tensor<?x?xf32>
  // Squared norm of each row.
  %norms = linalg.generic { // <- here
      indexing_maps = [affine_map<(i, j) -> (i, j)>,
                       affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%squares : tensor<?x?xf32>) outs(%seed : tensor<?xf32>) {
  ^bb0(%square: f32, %partial: f32):
    %sum = arith.addf %partial, %square : f32
    linalg.yield %sum : f32
  } -> tensor<?xf32>
  return %norms : tensor<?xf32>
}
