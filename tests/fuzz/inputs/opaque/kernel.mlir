#space = #hal.descriptor_type<storage_buffer>
acme.kernel public @k(%src: !acme.buffer<4xf32>, %m: memref<10xf32, #space>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c10 = arith.constant 10 : index
  %t = acme.load %src[0 : 4] {cached} : !acme.buffer<4xf32> -> tensor<4xf32>
  %sum = scf.for %i = %c0 to %c10 step %c1 iter_args(%acc = %c0) -> index {
    %next = arith.addi %acc, %i : index
    // Watch it.
    acme.trace %next at %i : index
    %a, %b:2 = acme.split %t,
        %i {
    ^bb0(%x: f32):
      acme.yield %x, %next : f32
    } : tensor<4xf32>
    %v = memref.load %m[%b#1] : memref<10xf32, #space>
    acme.launch threads(%tx) in (%n = %c1) {
      scf.for %j = %tx to %n step %c1 {
        acme.use %j, %v, %a
      }
    }
    scf.yield %next : index
  }
  %e = linalg.exp ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  acme.store %e, %src : tensor<4xf32>
  return %sum : index
}
