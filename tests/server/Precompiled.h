// The headers that dominate compile time. Files still include what they use.

#ifndef MLIR_ASSIST_TESTS_SERVER_PRECOMPILED_H
#define MLIR_ASSIST_TESTS_SERVER_PRECOMPILED_H

#include "server/Precompiled.h"
#include <gmock/gmock.h>

#endif
