// Nothing after the loop uses %sums, but the loop itself does.
// action: fuse-consumer
// expect: apply
func.func @kernel(%a: tensor<8xf32>, %out: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %sums = scf.for %i = %c0 to %c8 step %c4 iter_args(%acc = %a) -> (tensor<8xf32>) {
    %first = tensor.extract_slice %acc[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
    %tile = arith.addf %first, %first : tensor<4xf32>
    %next = tensor.insert_slice %tile into %acc[%i] [4] [1] : tensor<4xf32> into tensor<8xf32>
    scf.yield %next : tensor<8xf32>
  }
  %r = linalg.negf ins(%sums : tensor<8xf32>) outs(%out : tensor<8xf32>) -> tensor<8xf32> // <- here
  return %r : tensor<8xf32>
}
