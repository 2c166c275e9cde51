// manual
// Tiles of four over an unknown length; the last tile may be short.
// action: peel
// expect: apply
// run: 0
// run: 3
// run: 8
// run: 10
func.func @kernel(%len: index) -> index {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %area = scf.for %i = %c0 to %len step %c4 iter_args(%acc = %c0) -> index { // <- here
    // 4 everywhere except in the last tile.
    %size = affine.min affine_map<(d0)[s0] -> (4, s0 - d0)>(%i)[%len]
    %square = arith.muli %size, %size : index
    %next = arith.addi %acc, %square : index
    scf.yield %next : index
  }
  return %area : index
}
