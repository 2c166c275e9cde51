// Nothing uses the loop's result, but it writes %m.
// action: unroll-full
// expect: apply
func.func @kernel(%m: memref<2xf32>, %x: f32) {
  %t = bufferization.to_tensor %m restrict writable : memref<2xf32> to tensor<2xf32>
  %r = affine.for %i = 0 to 2 iter_args(%acc = %t) -> (tensor<2xf32>) { // <- here
    %next = tensor.insert %x into %acc[%i] : tensor<2xf32>
    affine.yield %next : tensor<2xf32>
  }
  return
}
