// action: extract-function
// expect: refuse

func.func @f(%a: index, %x: i32) -> i32 {
  %n = arith.addi %a, %a : index
  %y = foo.op %x {s = #foo.size<%n>} : i32 // <- here
  %z = arith.addi %y, %y : i32
  return %z : i32
}
