// The input is the output, so each term is the sum so far.
// action: vectorize
// expect: refuse
func.func @kernel(%a: memref<2x3xi32>, %sums: memref<2xi32>) {
  linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} // <- here
      ins(%a, %sums : memref<2x3xi32>, memref<2xi32>) outs(%sums : memref<2xi32>) {
  ^bb0(%x: i32, %so_far: i32, %acc: i32):
    %product = arith.muli %x, %so_far : i32
    %sum = arith.addi %acc, %product : i32
    linalg.yield %sum : i32
  }
  return
}
