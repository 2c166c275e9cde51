// manual
// The plain case: a collapse with a dynamic inner dimension feeds a generic that uses linalg.index.
// action: fuse-reshape-by-expansion
// expect: apply
// run: 3x4
// run: 3x1
func.func @kernel(%image: tensor<3x?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %flat = tensor.collapse_shape %image [[0, 1]] // <- here
      : tensor<3x?xf32> into tensor<?xf32>
  %n = tensor.dim %flat, %c0 : tensor<?xf32>
  %empty = tensor.empty(%n) : tensor<?xf32>
  // Add each pixel's position in the flat order.
  %out = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>,
                       affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%flat : tensor<?xf32>) outs(%empty : tensor<?xf32>) {
  ^bb0(%pixel: f32, %unused: f32):
    %pos = linalg.index 0 : index
    %pos_int = arith.index_cast %pos : index to i32
    %pos_float = arith.sitofp %pos_int : i32 to f32
    %y = arith.addf %pixel, %pos_float : f32
    linalg.yield %y : f32
  } -> tensor<?xf32>
  return %out : tensor<?xf32>
}
