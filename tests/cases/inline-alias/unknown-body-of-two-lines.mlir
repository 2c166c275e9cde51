// action: inline-alias
// expect: apply

#a = #foo.bar<x,
   y>
func.func @f() attributes {a = #a} { // <- here
  return
}
