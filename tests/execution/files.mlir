// case: OnlyFunctionsThatDiffer
// edit: arith.addi => arith.subi
// edit: größe => size
// expect: ^@changed: different[^@]*$

func.func @commented(%x: i32) -> i32 {
  // größe
  return %x : i32
}
func.func @half_typed(%x: i32) -> i32 {
  %y = arith.
}
module @inner {
  func.func private @malloc(%x: i32) -> i32 {
    return %x : i32
  }
  func.func @changed(%x: i32) -> i32 {
    %y = call @malloc(%x) : (i32) -> i32
    %r = arith.addi %x, %y : i32
    return %r : i32
  }
}

// -----

// case: AnAliasOrAConstantDiffers
// edit: d0 + 1 => d0 + 2
// edit: dense<5> => dense<6>
// expect: @mapped: different.*@looked_up: different: result 0 is 6, was 5

#next = affine_map<(d0) -> (d0 + 1)>
memref.global "private" constant @five : memref<i32> = dense<5>
func.func @mapped(%x: index) -> index {
  %r = affine.apply #next(%x)
  return %r : index
}
func.func @looked_up() -> i32 {
  %m = memref.get_global @five : memref<i32>
  %r = memref.load %m[] : memref<i32>
  return %r : i32
}

// -----

// case: NoFunctionDiffers
// edit: one => two
// expect: nothing was run

// one
func.func private @f()
func.func private @g()

// -----

// case: GenericForm
// function: f
// edit: addi => muli
// expect: @f: different

"func.func"() <{function_type = (i32) -> i32, sym_name = "f"}> ({
^bb0(%x: i32):
  %r = "arith.addi"(%x, %x) : (i32, i32) -> i32
  "func.return"(%r) : (i32) -> ()
}) : () -> ()

// -----

// case: UnknownFunction
// function: g
// expect: has no function @g

func.func private @f()

// -----

// case: RenamedFunction
// edit: @f => @g
// expect: @f: could not run: the new text has no such function

func.func @f() {
  return
}

// -----

// case: ChangedType
// edit: %x: i32 => %x: i32, %y: i32
// expect: could not run: .*from \(i32\) -> i32 to \(i32, i32\) -> i32

func.func @f(%x: i32) -> i32 {
  return %x : i32
}

// -----

// case: NewTextIsNotValid
// edit: return %x => return %y
// expect: could not run: the new code: it has an error at line 2: use of undeclared

func.func @f(%x: i32) -> i32 {
  return %x : i32
}
