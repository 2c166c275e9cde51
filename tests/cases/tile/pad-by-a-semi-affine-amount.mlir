// Composing the amount into the tile would lose its `mod`.
// action: tile {"sizes": [4]}
// expect: apply
// run: _, 3
func.func @kernel(%t: tensor<8xf32>, %n: index) -> tensor<40xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %z = arith.constant 77.0 : f32
  %e = tensor.splat %z : tensor<40xf32>
  %l = scf.for %j = %c0 to %c6 step %c1 iter_args(%acc = %e) -> tensor<40xf32> {
    %off = affine.apply affine_map<(d0)[s0] -> ((d0 floordiv s0) * 10 + d0 mod s0)>(%j)[%n]
    %hi = affine.apply affine_map<(d0) -> (32 - d0)>(%off)
    %y = tensor.pad %t low[%off] high[%hi] { // <- here
    ^bb0(%i: index):
      tensor.yield %z : f32
    } : tensor<8xf32> to tensor<40xf32>
    scf.yield %y : tensor<40xf32>
  }
  return %l : tensor<40xf32>
}
