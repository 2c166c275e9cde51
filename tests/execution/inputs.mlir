// case: ReversedBounds
// edit: arith.ceildivsi => arith.ceildivui
// expect: different

func.func @f(%lb: index, %ub: index, %step: index) -> index {
  %c0 = arith.constant 0 : index
  %span = arith.subi %ub, %lb : index
  %trips = arith.ceildivsi %span, %step : index
  %r = arith.maxsi %trips, %c0 : index
  return %r : index
}

// -----

// case: EmptySize
// edit: %n, %c0 => %n, %c1
// expect: result 0 is 1, was 0
// expect: input +%t: 0

func.func @f(%t: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  %r = arith.maxsi %n, %c0 : index
  return %r : index
}

// -----

// case: OnlyAWholeTileIsWrong
// edit: return %rows => %c8 = arith.constant 8 : index %c256 = arith.constant 256 : index %down = arith.divui %rows, %c8 : index %across = arith.divui %columns, %c256 : index %tiles = arith.muli %down, %across : index %wrong = arith.addi %rows, %tiles : index return %wrong
// expect: different

func.func @f(%t: tensor<?x?xf32>) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %t, %c0 : tensor<?x?xf32>
  %columns = tensor.dim %t, %c1 : tensor<?x?xf32>
  return %rows, %columns : index, index
}

// -----

// case: SizesThatMustAgreeDo
// expect: same on 64 inputs

func.func @f(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>, %d: tensor<?x37xf32>) -> tensor<?x37xf32> {
  %m = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  %r = linalg.copy ins(%m : tensor<?x?xf32>) outs(%d : tensor<?x37xf32>) -> tensor<?x37xf32>
  return %r : tensor<?x37xf32>
}

// -----

// case: SizesThatNeedNotAgreeDoNot
// edit: tensor.dim %a, %c0 => tensor.dim %a, %c1
// expect: different: result 1

func.func @f(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> (tensor<?x?xf32>, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  %n = tensor.dim %a, %c0 : tensor<?x?xf32>
  return %m, %n : tensor<?x?xf32>, index
}

// -----

// case: ConvolutionWindowFits
// expect: same on 64 inputs

func.func @f(%in: memref<?xf32>, %filter: memref<?xf32>, %out: memref<?xf32>) {
  linalg.conv_1d ins(%in, %filter : memref<?xf32>, memref<?xf32>) outs(%out : memref<?xf32>)
  return
}

// -----

// case: InputsThatBreakTheOriginalAreCounted
// input: 3, 1
// input: 4, 1
// input: 1, 0
// expect: same on 3 inputs
// expect: a step that is not positive \(3 inputs\), out of bounds \(3 inputs\)

func.func @f(%n: index, %step: index) -> index {
  %c0 = arith.constant 0 : index
  %table = arith.constant dense<[5, 6, 7]> : tensor<3xindex>
  %r = scf.for %i = %c0 to %n step %step iter_args(%last = %c0) -> index {
    %x = tensor.extract %table[%i] : tensor<3xindex>
    scf.yield %x : index
  }
  return %r : index
}

// -----

// case: RunLinesAddInputs
// edit: constant 123456 => constant 123457
// expect: input +%x = 123456

// run: 123456
func.func @f(%x: i32) -> i1 {
  %code = arith.constant 123456 : i32
  %r = arith.cmpi eq, %x, %code : i32
  return %r : i1
}

// -----

// case: InputOfTheWrongShape
// input: 5x2
// expect: could not run: .*'5x2' does not fit %t: tensor<\?x3xf32>

func.func @f(%t: tensor<?x3xf32>) -> tensor<?x3xf32> {
  return %t : tensor<?x3xf32>
}

// -----

// case: InputWithTooManyEntries
// input: 1, 2
// expect: could not run: .*2 entries for 1 argument

func.func @f(%x: i8) -> i8 {
  return %x : i8
}

// -----

// case: InputTooLarge
// expect: could not run: .*more than 1 GiB

func.func @f(%t: tensor<100000x100000xf32>) -> tensor<100000x100000xf32> {
  return %t : tensor<100000x100000xf32>
}

// -----

// case: AWindowMustFitEvenWithoutChannels
// input: 1x2x0, 2x0x1, 1x5x1
// input: 1x2x1, 0x1x1, 1x5x1
// expect: same on 3 inputs
// expect: out of bounds \(3 inputs\)

func.func @f(%in: memref<1x?x?xf32>, %filter: memref<?x?x1xf32>, %out: memref<1x?x1xf32>) {
  linalg.conv_1d_nwc_wcf ins(%in, %filter : memref<1x?x?xf32>, memref<?x?x1xf32>) outs(%out : memref<1x?x1xf32>)
  return
}
