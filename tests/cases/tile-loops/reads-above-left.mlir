// manual
// Dependences point forward in both loops; the tiles are ragged.
// action: tile-loops {"sizes": [3, 3]}
// expect: apply
func.func @kernel(%grid: memref<9x10xi32>) {
  affine.for %i = 1 to 9 { // <- here
    affine.for %j = 1 to 9 {
      // Add the cell from the row above.
      %above = affine.load %grid[%i - 1, %j - 1] : memref<9x10xi32>
      %own = affine.load %grid[%i, %j] : memref<9x10xi32>
      %sum = arith.addi %above, %own : i32
      affine.store %sum, %grid[%i, %j] : memref<9x10xi32>
    }
  }
  return
}
