# A layer is a folder and its library. It may include only from itself and from
# the layers that it uses, directly or not. Static libraries alone would let any
# include pass, so a step of the build checks that.

function(add_layer target folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" USES)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
  file(RELATIVE_PATH visible ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  foreach(used IN LISTS arg_USES)
    get_property(folders TARGET ${used} PROPERTY VISIBLE_FOLDERS)
    list(APPEND visible ${folders})
  endforeach()
  list(REMOVE_DUPLICATES visible)

  set(check ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake)
  add_custom_command(OUTPUT ${target}.checked
    COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" "-DVISIBLE=${visible}" -P ${check}
    COMMAND ${CMAKE_COMMAND} -E touch ${target}.checked
    DEPENDS ${files} ${check} COMMENT "Checking what ${folder}/ includes" VERBATIM)
  add_custom_target(${target}Includes DEPENDS ${target}.checked)

  add_library(${target} STATIC ${files})
  add_dependencies(${target} ${target}Includes)
  target_link_libraries(${target} PUBLIC ${arg_USES})
  set_property(TARGET ${target} PROPERTY VISIBLE_FOLDERS ${visible})
  set_property(GLOBAL APPEND PROPERTY ASSIST_LAYERS ${target})
endfunction()
