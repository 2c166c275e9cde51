// action: remove-dead-code
// expect: refuse

module attributes {transform.with_named_sequence} {
  transform.named_sequence @has_producer(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %op ["arith.addi"] : !transform.any_op
    %p = transform.get_producer_of_operand %op[0] : (!transform.any_op) -> !transform.any_op // <- here
    transform.yield %op : !transform.any_op
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %all = transform.collect_matching @has_producer in %root : (!transform.any_op) -> !transform.any_op
    transform.annotate %all "hit" : !transform.any_op
    transform.yield
  }
  func.func @f(%x: i32) -> i32 {
    %a = arith.addi %x, %x : i32
    %b = arith.addi %a, %x : i32
    return %b : i32
  }
}
