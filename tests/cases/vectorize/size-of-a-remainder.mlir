// The last tile is shorter than the step, by the loop's bounds alone.
// action: vectorize
// expect: apply
// run: 7
func.func @kernel(%a: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = memref.dim %a, %c0 : memref<?xf32>
  %full = affine.apply affine_map<()[n] -> (n - n mod 4)>()[%n]
  scf.for %i = %full to %n step %c4 {
    %size = arith.subi %n, %i : index
    %rest = memref.subview %a[%i] [%size] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
    linalg.negf ins(%rest : memref<?xf32, strided<[1], offset: ?>>) outs(%rest : memref<?xf32, strided<[1], offset: ?>>) // <- here
  }
  return
}
