add_library(nimber STATIC)
add_library(nimber::nimber ALIAS nimber)
nimber_configure(nimber)
nimber_use_private_headers(nimber)
# Highway compiles these files again for each instruction set, by including them in themselves.
nimber_add_unit(nimber octal_kernel FILES engines/octal/kernel.cpp)
nimber_add_unit(nimber cram_kernel FILES games/cram/cram_kernel.cpp)
# Code is optimised as far as its share of the running time repays; all of it at the highest level takes twice as long.
nimber_add_unit(nimber sequences FILES engines/octal/*.cpp engines/sequence/*.cpp model/tally.cpp judge/bowling.cpp
                core/text_input.cpp)
nimber_add_unit(nimber searches OPTIMISE 2 FILES engines/search/*.cpp engines/quotient/*.cpp engines/memo/*.cpp
                engines/misere/*.cpp engines/loopy/*.cpp games/cram/*.cpp games/chomp/*.cpp games/grid/falling_*.cpp
                games/coins/*_values.cpp games/lua_rule/lua_rule.cpp lua/sandbox.cpp lua/memory.cpp graphs/graph_search.cpp
                graphs/small_graphs.cpp graphs/banded_flood.cpp model/option_batch.cpp verify/octal_recheck.cpp)
nimber_add_unit(nimber base OPTIMISE 1 FILES core/*.cpp model/*.cpp lua/*.cpp engines/*.cpp laws/*.cpp solve/*.cpp)
nimber_add_unit(nimber games OPTIMISE 1 COLD FILES graphs/*.cpp games/*.cpp)
nimber_add_unit(nimber judges OPTIMISE 1 COLD FILES judge/*.cpp)
nimber_add_unit(nimber answers OPTIMISE 1 COLD FILES questions/*.cpp verify/*.cpp report/*.cpp)
set_source_files_properties(engines/octal/kernel.cpp games/cram/cram_kernel.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(NOT EMSCRIPTEN)
  set_target_properties(nimber PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(nimber PRIVATE -fno-semantic-interposition)
endif()
target_include_directories(nimber PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(nimber PRIVATE Threads::Threads nimber::lua)
if(NIMBER_FUZZ)
  # Only the parsers report their coverage; the kernels would run many times slower for it.
  file(GLOB parsers core/text*.cpp core/numbers.cpp core/archive.cpp core/csv.cpp core/words.cpp solve/position_lines.cpp
       model/*.cpp graphs/*.cpp games/*.cpp games/take_and_break/*.cpp games/grid/grid_game.cpp judge/bowling.cpp
       judge/layout_parser.cpp judge/*_reader.cpp)
  add_library(nimber_parsers OBJECT ${parsers})
  nimber_configure(nimber_parsers)
  nimber_use_private_headers(nimber_parsers)
  target_include_directories(nimber_parsers PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_compile_options(nimber_parsers PRIVATE -fsanitize=fuzzer-no-link)
  set_target_properties(nimber_parsers PROPERTIES UNITY_BUILD_BATCH_SIZE 0 EXPORT_COMPILE_COMMANDS OFF)
endif()
