file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
if(EMSCRIPTEN)
  # A page can start no compiler, and has no files to write or check.
  list(FILTER sources EXCLUDE REGEX "/games/cpp_rule/|/core/subprocess|/src/certify/|/src/verify/")
endif()
add_library(nimber STATIC ${sources})
add_library(nimber::nimber ALIAS nimber)
nimber_configure(nimber)
nimber_precompile_headers(nimber)
nimber_use_private_headers(nimber)
# Highway compiles these files again for each instruction set, by including them in themselves.
set_source_files_properties(engines/octal/kernel.cpp games/cram/cram_kernel.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(NOT EMSCRIPTEN)
  set_target_properties(nimber PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(nimber PRIVATE -fno-semantic-interposition)
endif()
target_include_directories(nimber PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(nimber PRIVATE Threads::Threads ${NIMBER_LIBRARIES})

# The library carries the text that it puts before a rule in C++, so that it needs no header where it is installed.
set(shim_text "")
foreach(header ../include/nimber/native_rule.hpp engines/memo/packed_keys.hpp games/cpp_rule/nameplate.hpp games/cpp_rule/shim.hpp)
  file(READ ${header} text)
  string(REGEX REPLACE "#pragma once|#include \"[^\"]*\"" "" text "${text}")
  string(APPEND shim_text "${text}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
endforeach()
file(CONFIGURE OUTPUT generated/games/cpp_rule/shim_text.inc CONTENT "R\"shim(@shim_text@)shim\"" @ONLY)
target_include_directories(nimber PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

if(NIMBER_FUZZ)
  # Only the parsers report their coverage; the kernels would run many times slower for it.
  file(GLOB parsers core/text*.cpp core/numbers.cpp core/archive.cpp core/csv.cpp core/words.cpp solve/position_lines.cpp
       model/*.cpp formats/*.cpp games/*.cpp games/take_and_break/*.cpp games/grid/grid_game.cpp contest/bowling.cpp
       contest/layout_parser.cpp contest/layout_walk.cpp contest/quantity.cpp contest/*_reader.cpp
       games/sprouts/notation_reader.cpp)
  add_library(nimber_parsers OBJECT ${parsers})
  nimber_configure(nimber_parsers)
  nimber_use_private_headers(nimber_parsers)
  target_include_directories(nimber_parsers PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_compile_options(nimber_parsers PRIVATE -fsanitize=fuzzer-no-link)
  set_target_properties(nimber_parsers PROPERTIES UNITY_BUILD_BATCH_SIZE 0 EXPORT_COMPILE_COMMANDS OFF)
endif()
