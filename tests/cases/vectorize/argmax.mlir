// The first of equal elements wins, and NaN never does, so the order is kept.
// action: vectorize
// expect: apply
#all = affine_map<(i, k) -> (i, k)>
#row = affine_map<(i, k) -> (i)>
func.func @kernel(%x: tensor<4x2xf32>, %low: tensor<4xf32>, %none: tensor<4xi32>) -> (tensor<4xf32>, tensor<4xi32>) {
  %max, %arg = linalg.generic {indexing_maps = [#all, #row, #row], iterator_types = ["parallel", "reduction"]} // <- here
      ins(%x : tensor<4x2xf32>) outs(%low, %none : tensor<4xf32>, tensor<4xi32>) {
  ^bb0(%v: f32, %best: f32, %at: i32):
    %k = linalg.index 1 : index
    %here = arith.index_cast %k : index to i32
    %wins = arith.cmpf ogt, %v, %best : f32
    %greater = arith.select %wins, %v, %best : f32
    %where = arith.select %wins, %here, %at : i32
    linalg.yield %greater, %where : f32, i32
  } -> (tensor<4xf32>, tensor<4xi32>)
  return %max, %arg : tensor<4xf32>, tensor<4xi32>
}
