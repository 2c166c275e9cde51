// Three affine loops, with a start and a count that are symbols.
// action: coalesce
// expect: apply
// run: _, 3
func.func @kernel(%m: memref<64xindex>, %n: index) {
  affine.for %i = 0 to 4 { // <- here
    affine.for %j = %n to affine_map<()[s0] -> (s0 + 4)>()[%n] step 2 {
      affine.for %k = 0 to %n {
        affine.store %i, %m[%i + %j + %k + 8] : memref<64xindex>
      }
    }
  }
  return
}
