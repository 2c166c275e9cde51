// New ops follow the function's generic form, and numbered values stay numbered.
// action: unroll {"factor": 2}
// expect: apply
"builtin.module"() ({
  "func.func"() <{function_type = (index, index) -> index, sym_name = "kernel"}> ({
  ^bb0(%arg0: index, %arg1: index):
    %0 = "arith.constant"() <{value = 0 : index}> : () -> index
    %1 = "arith.constant"() <{value = 1 : index}> : () -> index
    %2 = "scf.for"(%0, %arg0, %1, %arg1) ({ // <- here
    ^bb0(%arg2: index, %arg3: index):
      %3 = "arith.addi"(%arg3, %arg2) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
      "scf.yield"(%3) : (index) -> ()
    }) : (index, index, index, index) -> index
    "func.return"(%2) : (index) -> ()
  }) : () -> ()
}) : () -> ()
