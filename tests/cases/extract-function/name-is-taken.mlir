// Another function has the name.
// action: extract-function {"name": "square"}
// expect: refuse
func.func private @square(i32) -> i32
func.func @kernel(%x: i32) -> i32 {
  %r = arith.muli %x, %x : i32 // <- here
  return %r : i32
}
