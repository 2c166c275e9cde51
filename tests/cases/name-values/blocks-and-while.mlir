// action: name-values
// expect: apply
func.func @f(%arg0: i32, %arg1: i1) -> i32 { // <- here
  cf.cond_br %arg1, ^bb2, ^bb3(%arg0 : i32)
^bb1:
  %0 = arith.addi %1, %1 : i32
  cf.br ^bb3(%0 : i32)
^bb2:
  %1 = scf.while (%arg2 = %arg0) : (i32) -> i32 {
    %2 = arith.constant 3 : i32
    %3 = arith.cmpi sgt, %arg2, %2 : i32
    scf.condition(%3) %arg2 : i32
  } do {
  ^bb0(%arg2: i32):
    %2 = arith.constant 2 : i32
    %3 = arith.divsi %arg2, %2 : i32
    scf.yield %3 : i32
  }
  cf.br ^bb1
^bb3(%4: i32):
  return %4 : i32
}
