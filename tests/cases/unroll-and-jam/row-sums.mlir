// manual
// Independent rows, each with an inner reduction, written to a fresh buffer.
// action: unroll-and-jam {"factor": 2}
// expect: apply
func.func @kernel(%matrix: tensor<4x5xf32>) -> memref<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = arith.constant 4 : index
  %cols = arith.constant 5 : index
  %zero = arith.constant 0.0 : f32
  %sums = memref.alloc() : memref<4xf32>
  scf.for %row = %c0 to %rows step %c1 { // <- here
    %total = scf.for %col = %c0 to %cols step %c1 iter_args(%acc = %zero) -> f32 {
      %entry = tensor.extract %matrix[%row, %col] : tensor<4x5xf32>
      %next = arith.addf %acc, %entry : f32
      scf.yield %next : f32
    }
    // One store per row.
    memref.store %total, %sums[%row] : memref<4xf32>
  }
  return %sums : memref<4xf32>
}
