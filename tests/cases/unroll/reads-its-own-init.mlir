// The body reads %t while the loop overwrites its buffer, so one is copied.
// action: unroll
// expect: refuse
func.func @kernel(%m: memref<5xi32>) -> tensor<5xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %t = bufferization.to_tensor %m restrict writable : memref<5xi32> to tensor<5xi32>
  %spread = scf.for %i = %c0 to %c5 step %c1 iter_args(%acc = %t) -> tensor<5xi32> { // <- here
    %first = tensor.extract %t[%c0] : tensor<5xi32>
    %twice = arith.addi %first, %first : i32
    %next = tensor.insert %twice into %acc[%i] : tensor<5xi32>
    scf.yield %next : tensor<5xi32>
  }
  return %spread : tensor<5xi32>
}
