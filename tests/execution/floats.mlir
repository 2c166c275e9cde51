// case: ExactMeansTheSameBits
// exactness: exact
// edit: %a, %b : => %c, %b :
// edit: %ab, %c : => %ab, %a :
// expect: different: result 0

func.func @f(%a: tensor<16xf32>, %b: tensor<16xf32>, %c: tensor<16xf32>) -> tensor<16xf32> {
  %ab = arith.addf %a, %b : tensor<16xf32>
  %abc = arith.addf %ab, %c : tensor<16xf32>
  return %abc : tensor<16xf32>
}

// -----

// case: GivenTolerance
// exactness: exact
// tolerance: 1e-5
// edit: %a, %b : => %c, %b :
// edit: %ab, %c : => %ab, %a :
// expect: same on 3 inputs, within a tolerance of 1e-05

func.func @f(%a: tensor<16xf32>, %b: tensor<16xf32>, %c: tensor<16xf32>) -> tensor<16xf32> {
  %ab = arith.addf %a, %b : tensor<16xf32>
  %abc = arith.addf %ab, %c : tensor<16xf32>
  return %abc : tensor<16xf32>
}

// -----

// case: PlainFilesMayRoundDifferently
// edit: return %sum => %v = vector.load %m[%c0] : memref<64xf32>, vector<64xf32> %r = vector.reduction <add>, %v : vector<64xf32> into f32 return %r
// expect: same on 3 inputs, within a tolerance of 0.0001

func.func @f(%m: memref<64xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %sum = affine.for %i = 0 to 64 iter_args(%acc = %zero) -> f32 {
    %x = affine.load %m[63 - %i] : memref<64xf32>
    %next = arith.addf %acc, %x : f32
    affine.yield %next : f32
  }
  return %sum : f32
}

// -----

// case: ToleranceHidesNoRealError
// tolerance: 1e-4
// edit: 1.0 => 1.001
// expect: different

func.func @f(%a: f32) -> f32 {
  %scale = arith.constant 1.0 : f32
  %r = arith.mulf %a, %scale : f32
  return %r : f32
}

// -----

// case: AToleranceThatIsNotNeededIsNotClaimed
// edit: %a, %b => %b, %a
// expect: same on 3 inputs.  compared

func.func @f(%a: f32, %b: f32) -> f32 {
  %r = arith.addf %a, %b : f32
  return %r : f32
}

// -----

// case: TheSignOfZeroCountsWhenExact
// exactness: exact
// edit: 0.0 => -0.0
// expect: result 0 is -0, was 0

func.func @f() -> f32 {
  %r = arith.constant 0.0 : f32
  return %r : f32
}

// -----

// case: EachResultHasTheToleranceOfItsType
// exactness: rounding
// edit: 1.0 : bf16 => 1.02 : bf16
// edit: 1.0 : f32 => 1.00001 : f32
// edit: 1.0 : f64 => 1.00001 : f64
// expect: different: result 2
// expect: tolerance 1e-12

func.func @f() -> (bf16, f32, f64) {
  %a = arith.constant 1.0 : bf16
  %b = arith.constant 1.0 : f32
  %c = arith.constant 1.0 : f64
  return %a, %b, %c : bf16, f32, f64
}

// -----

// case: NarrowInputsDoNotLoosenAWideResult
// exactness: rounding
// edit: 1.0 => 1.01
// expect: different: %out
// expect: tolerance 0.0001

func.func @f(%x: bf16, %out: memref<f32>) {
  %scale = arith.constant 1.0 : f32
  %wide = arith.extf %x : bf16 to f32
  %r = arith.mulf %wide, %scale : f32
  memref.store %r, %out[] : memref<f32>
  return
}

// -----

// case: IntegersHaveNoTolerance
// tolerance: 0.1
// edit: 1000 => 1001
// expect: result 0 is 1001, was 1000

func.func @f() -> i32 {
  %r = arith.constant 1000 : i32
  return %r : i32
}
