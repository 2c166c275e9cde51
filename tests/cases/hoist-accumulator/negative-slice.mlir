// The slice's size is negative just when the loop is empty.
// action: hoist-accumulator
// expect: apply
// run: _, 3
// run: _, -2
func.func @kernel(%t: tensor<8xf32>, %n: index) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = affine.min affine_map<()[s0] -> (4, s0)>()[%n]
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%acc = %t) -> tensor<8xf32> { // <- here
    %s = tensor.extract_slice %acc[0] [%size] [1] : tensor<8xf32> to tensor<?xf32>
    %e = tensor.empty(%size) : tensor<?xf32>
    %w = linalg.add ins(%s, %s : tensor<?xf32>, tensor<?xf32>) outs(%e : tensor<?xf32>) -> tensor<?xf32>
    %u = tensor.insert_slice %w into %acc[0] [%size] [1] : tensor<?xf32> into tensor<8xf32>
    scf.yield %u : tensor<8xf32>
  }
  return %r : tensor<8xf32>
}
