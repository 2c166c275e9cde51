// action: inline-alias
// expect: apply

!fn = (i32) -> i32 // <- here
func.func private @mk() -> !fn
func.func @f(%g: !fn) -> !fn {
  return %g : !fn
}
