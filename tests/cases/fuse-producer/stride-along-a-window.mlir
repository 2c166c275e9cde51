// action: fuse-producer
// expect: refuse
func.func @kernel(%x: tensor<10xf32>, %w: tensor<3xf32>, %out: tensor<8xf32>, %start: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %y = linalg.conv_1d ins(%x, %w : tensor<10xf32>, tensor<3xf32>) outs(%out : tensor<8xf32>) -> tensor<8xf32>
  %r = scf.for %phase = %c0 to %c2 step %c1 iter_args(%acc = %start) -> (tensor<4xf32>) {
    %every_other = tensor.extract_slice %y[%phase] [4] [2] : tensor<8xf32> to tensor<4xf32> // <- here
    %next = arith.addf %acc, %every_other : tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
