find_package(GTest REQUIRED PATHS ${BAYES_LIBRARIES} NO_DEFAULT_PATH)

# Optimising the tests' own code costs more time than it saves.
add_compile_options(-O0)

# One program per folder, so that work on one part of the core compiles only that part's tests.
file(GLOB entries CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder ${entries})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(NOT sources)
    continue()
  endif()
  add_executable(${folder}_test ${sources})
  if(first_test)
    target_precompile_headers(${folder}_test REUSE_FROM ${first_test})
  else()
    set(first_test ${folder}_test)
    target_precompile_headers(${first_test} PRIVATE ${PROJECT_SOURCE_DIR}/wasm/precompiled.hpp
                              <gmock/gmock.h>)
  endif()
  target_include_directories(${folder}_test PRIVATE .)
  target_link_libraries(${folder}_test PRIVATE bayes GTest::gmock_main)
  add_test(NAME ${folder} COMMAND ${folder}_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

# So that bugs/findings_test.cpp can replay what the fuzzer found.
target_sources(bugs_test PRIVATE ../fuzz/entry_points.cpp)
