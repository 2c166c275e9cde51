// Composing the offset into linalg.index would lose its `mod`.
// action: fuse-producer
// expect: apply
// run: _, _, 3
func.func @kernel(%t: tensor<64xf32>, %o: tensor<4xf32>, %n: index) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %p = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%t : tensor<64xf32>) {
  ^bb0(%x: f32):
    %i = linalg.index 0 : index
    %k = arith.index_cast %i : index to i32
    %f = arith.sitofp %k : i32 to f32
    linalg.yield %f : f32
  } -> tensor<64xf32>
  %l = scf.for %j = %c0 to %c6 step %c1 iter_args(%acc = %o) -> tensor<4xf32> {
    %off = affine.apply affine_map<(d0)[s0] -> ((d0 floordiv s0) * 10 + d0 mod s0)>(%j)[%n]
    %s = tensor.extract_slice %p[%off] [4] [1] : tensor<64xf32> to tensor<4xf32> // <- here
    %y = linalg.add ins(%s, %acc : tensor<4xf32>, tensor<4xf32>) outs(%acc : tensor<4xf32>) -> tensor<4xf32>
    scf.yield %y : tensor<4xf32>
  }
  return %l : tensor<4xf32>
}
