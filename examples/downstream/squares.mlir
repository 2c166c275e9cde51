func.func @scale(%data: memref<8xi32>, %side: i32) {
  affine.for %i = 0 to 8 {
    // The same in every iteration.
    %area = toy.square %side : i32
    %x = affine.load %data[%i] : memref<8xi32>
    %scaled = arith.muli %x, %area : i32
    affine.store %scaled, %data[%i] : memref<8xi32>
  }
  return
}
