// Before the loop, the slice would be the copy, and the loop would write %m.
// action: hoist-invariants
// expect: refuse
func.func @kernel(%m: memref<4xi32>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %t = bufferization.to_tensor %m restrict writable : memref<4xi32> to tensor<4xi32>
  %r = scf.for %i = %c0 to %c4 step %c2 iter_args(%out = %t) -> tensor<4xi32> { // <- here
    %last = tensor.extract_slice %t[2] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %part = tensor.extract_slice %out[%i] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %sum = linalg.add ins(%last, %part : tensor<2xi32>, tensor<2xi32>) outs(%part : tensor<2xi32>) -> tensor<2xi32>
    %next = tensor.insert_slice %sum into %out[%i] [2] [1] : tensor<2xi32> into tensor<4xi32>
    scf.yield %next : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}
