// Composing the offset into the read would lose its `mod`.
// action: vectorize
// expect: apply
// run: _, _, 3, 4
func.func @kernel(%t: tensor<97xf32>, %o: tensor<4xf32>, %n: index, %p: index) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %l = scf.for %j = %c0 to %c6 step %c1 iter_args(%acc = %o) -> tensor<4xf32> {
    %off = affine.apply affine_map<(d0)[s0, s1] -> ((d0 floordiv s0) * 10 + d0 mod s0 + s1)>(%j)[%n, %p]
    %s = tensor.extract_slice %t[%off] [4] [1] : tensor<97xf32> to tensor<4xf32>
    %y = linalg.add ins(%s, %acc : tensor<4xf32>, tensor<4xf32>) outs(%acc : tensor<4xf32>) -> tensor<4xf32> // <- here
    scf.yield %y : tensor<4xf32>
  }
  return %l : tensor<4xf32>
}
