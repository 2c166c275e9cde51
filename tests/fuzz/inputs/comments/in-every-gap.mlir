// action: unroll {"factor": 2}
func.func @f(%data: memref<5xf32>, // The data {
             %zero: f32) -> f32 {
  %c0 = arith.constant 0 : index // "
  %c1 = arith.constant // %c0
    1 : index
  %c5 = arith.constant 5 : index
  %sum = scf.for %i = %c0 to %c5 // <- here
      // }
      step %c1 iter_args(%acc = %zero) -> f32 { // Opening.
    %x = memref.load %data[ // Index.
      %i] : memref<5xf32>
    %next = arith.addf %acc, %x : f32
    scf.yield %next : f32
    // Closing.
  } // After.
  return %sum : f32
}
