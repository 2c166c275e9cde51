// An index would be taken modulo 0.
// action: fuse-reshape-by-collapsing
// expect: refuse
func.func @kernel(%a: tensor<3x0xf32>) -> tensor<0xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} ins(%a : tensor<3x0xf32>) outs(%a : tensor<3x0xf32>) { // <- here
  ^bb0(%x: f32, %o: f32):
    %j = linalg.index 1 : index
    %k = arith.index_cast %j : index to i32
    %y = arith.sitofp %k : i32 to f32
    linalg.yield %y : f32
  } -> tensor<3x0xf32>
  %c = tensor.collapse_shape %r [[0, 1]] : tensor<3x0xf32> into tensor<0xf32>
  return %c : tensor<0xf32>
}
