// action: inline-alias
// expect: apply
// no-run: it has no result

#a = #foo.bar<x,
   y>
func.func @f() attributes {a = #a} { // <- here
  return
}
