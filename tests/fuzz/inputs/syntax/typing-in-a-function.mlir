#map = affine_map<(d0) -> (d0)>
module {
  func.func @f(%a: i32) -> i32 {
    %b = arith.addi `%a`%c`, %a : i32 // Twice.
    return %b : i32
  } loc(#here)
  func.func private @g()
}
#here = loc("a.py":1:2)
// -----
"func.func"() ({
}) : () -> ()
{-# dialect_resources: {} #-}
