#ifndef MLIR_ASSIST_TESTS_CORE_PRECOMPILED_H
#define MLIR_ASSIST_TESTS_CORE_PRECOMPILED_H

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <random>

#endif
