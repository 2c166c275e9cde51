// manual
// A loop that captures arguments and constants.
// action: extract-function {"name": "total"}
// expect: apply
// run: 7, 3
func.func @kernel(%t: tensor<?xi32>, %scale: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %zero) -> i32 { // <- here
    // A weighted total.
    %x = tensor.extract %t[%i] : tensor<?xi32>
    %term = arith.muli %x, %scale : i32
    %next = arith.addi %acc, %term : i32
    scf.yield %next : i32
  }
  return %sum : i32
}
