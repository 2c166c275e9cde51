#id = affine_map<(i, j) -> (i, j)>
func.func @splats(%out: tensor<64x64xf32>) -> tensor<64x64xf32> {
  %a = arith.constant dense<1.0> : tensor<64x64xf32>
  %b = arith.constant dense<2.0> : tensor<64x64xf32>
  %c = arith.constant dense<3.0> : tensor<64x64xf32>
  %d = arith.constant dense<4.0> : tensor<64x64xf32>
  %r = linalg.generic {indexing_maps = [#id, #id, #id, #id, #id], iterator_types = ["parallel", "parallel"]}
      ins(%a, %b, %c, %d : tensor<64x64xf32>, tensor<64x64xf32>, tensor<64x64xf32>, tensor<64x64xf32>)
      outs(%out : tensor<64x64xf32>) {
  ^bb0(%w: f32, %x: f32, %y: f32, %z: f32, %o: f32):
    %wx = arith.addf %w, %x : f32
    %yz = arith.addf %y, %z : f32
    %all = arith.mulf %wx, %yz : f32
    linalg.yield %all : f32
  } -> tensor<64x64xf32>
  return %r : tensor<64x64xf32>
}
