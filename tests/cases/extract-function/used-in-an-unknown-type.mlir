// action: extract-function
// expect: refuse

func.func @f(%a: index, %x: tensor<?xf32>) -> tensor<?xf32> {
  %n = arith.addi %a, %a : index // <- here
  %y = foo.op %x : !foo.t<%n> -> tensor<?xf32>
  return %y : tensor<?xf32>
}
