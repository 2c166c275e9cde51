find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(core)
add_subdirectory(recipes)
add_subdirectory(server)
add_subdirectory(random)
add_subdirectory(execution)
add_subdirectory(fuzz)
