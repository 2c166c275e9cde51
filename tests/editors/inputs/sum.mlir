func.func @sum(%data: memref<10xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c10 = arith.constant 10 : index
  %zero = arith.constant 0.0 : f32
  %sum = scf.for %i = %c0 to %c10 step %c1 iter_args(%acc = %zero) -> f32 {
    // Running total: Σ xᵢ 🙂
    %x = memref.load %data[%i] : memref<10xf32>
    %next = arith.addf %acc, %x : f32
    scf.yield %next : f32
  }
  return %sum : f32
}
