// Idle lanes must count as -inf under every lowering.
// action: vectorize
// expect: apply
// run: _, 3
func.func @kernel(%a: tensor<2x4xf32>, %n: index) -> tensor<2xf32> {
  %m = affine.min affine_map<(d0) -> (d0, 4)>(%n)
  %s = tensor.extract_slice %a[0, 0] [2, %m] [1, 1] : tensor<2x4xf32> to tensor<2x?xf32>
  %init = arith.constant dense<0xFF800000> : tensor<2xf32>
  %k = arith.constant 100.0 : f32
  %r = linalg.reduce ins(%s : tensor<2x?xf32>) outs(%init : tensor<2xf32>) dimensions = [1] // <- here
    (%x: f32, %acc: f32) {
      %t = arith.subf %x, %k : f32
      %y = arith.maximumf %t, %acc : f32
      linalg.yield %y : f32
    }
  return %r : tensor<2xf32>
}
