// action: vectorize
// expect: apply
#row = affine_map<(i, j) -> (i)>
#id = affine_map<(i, j) -> (i, j)>
func.func @kernel(%ids: tensor<2xi32>, %table: tensor<8x4xf32>, %out: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %c7 = arith.constant 7 : i32
  %r = linalg.generic {indexing_maps = [#row, #id], iterator_types = ["parallel", "parallel"]} // <- here
      ins(%ids : tensor<2xi32>) outs(%out : tensor<2x4xf32>) {
  ^bb0(%id: i32, %old: f32):
    %known = arith.andi %id, %c7 : i32
    %row = arith.index_cast %known : i32 to index
    %j = linalg.index 1 : index
    %entry = tensor.extract %table[%row, %j] : tensor<8x4xf32>
    linalg.yield %entry : f32
  } -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}
