// Composing the offset into the pack's tile would lose its `mod`.
// action: fuse-producer
// expect: apply
// run: _, _, 3
func.func @kernel(%t: tensor<127xf32>, %o: tensor<4x2xf32>, %n: index) -> tensor<4x2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %z = arith.constant 77.0 : f32
  %e = tensor.empty() : tensor<64x2xf32>
  %p = linalg.pack %t padding_value(%z : f32) inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<127xf32> -> tensor<64x2xf32>
  %l = scf.for %j = %c0 to %c6 step %c1 iter_args(%acc = %o) -> tensor<4x2xf32> {
    %off = affine.apply affine_map<(d0)[s0] -> ((d0 floordiv s0) * 10 + d0 mod s0)>(%j)[%n]
    %s = tensor.extract_slice %p[%off, 0] [4, 2] [1, 1] : tensor<64x2xf32> to tensor<4x2xf32> // <- here
    %y = linalg.add ins(%s, %acc : tensor<4x2xf32>, tensor<4x2xf32>) outs(%acc : tensor<4x2xf32>) -> tensor<4x2xf32>
    scf.yield %y : tensor<4x2xf32>
  }
  return %l : tensor<4x2xf32>
}
