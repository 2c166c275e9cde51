// The result of a call in a loop is no dimension.
// action: extract-function
// expect: refuse
func.func @kernel(%m: memref<8xi32>, %v: i32) {
  affine.for %i = 0 to 4 {
    %even = affine.apply affine_map<(d0) -> (d0 * 2)>(%i) // <- here
    %odd = affine.apply affine_map<(d0) -> (d0 + 1)>(%even)
    affine.store %v, %m[%odd] : memref<8xi32>
  }
  return
}
