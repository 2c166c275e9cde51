// A padded 0 would make %p poison.
// action: pad {"multiples": [4]}
// expect: refuse
func.func @kernel(%a: tensor<5xi32>, %o: tensor<5xi32>) -> tensor<5xi32> {
  %one = arith.constant 1 : i32
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<5xi32>) outs(%o : tensor<5xi32>) { // <- here
  ^bb0(%x: i32, %y: i32):
    %p = arith.subi %x, %one overflow<nuw> : i32
    %c = arith.cmpi ugt, %p, %y : i32
    %z = scf.if %c -> i32 {
      scf.yield %x : i32
    } else {
      scf.yield %y : i32
    }
    linalg.yield %z : i32
  } -> tensor<5xi32>
  return %r : tensor<5xi32>
}
