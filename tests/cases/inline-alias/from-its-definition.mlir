// action: inline-alias
// expect: apply
!real = f32 // <- here
!row = tensor<4x!real>

func.func @f(%a: !row, %i: index) -> !real {
  %c0 = arith.constant 0 : index
  // expected-remark @below {{read}}
  %x = tensor.extract %a[%c0] : tensor<4x!real>
  return %x : !real
}
