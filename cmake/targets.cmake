# The settings that every target of the project shares.
function(nimber_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_include_directories(${target} SYSTEM PRIVATE ${NIMBER_HEADER_DIRS})
  target_link_libraries(${target} PRIVATE fmt::fmt)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${NIMBER_WERROR}>:-Werror>)
  # GCC 12 sees an overlap or an overflow in "text" + std::string (GCC bug 105329).
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-stringop-overflow>)
  # Collecting GCC's garbage only past 1 GB saves a tenth of a large unit's time.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1048576>)
endfunction()

# For the library and its tests. Front ends see the public headers alone.
function(nimber_use_private_headers target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
endfunction()

# usage: nimber_add_unit(TARGET NAME [OPTIMISE LEVEL [COLD]] FILES PATTERN...)
# Adds the sources that match and that no earlier unit has. A unity build compiles them as one file, which is several
# times faster. The level replaces that of a release build. A COLD unit is not optimised under NIMBER_HOT_CODE_ONLY.
function(nimber_add_unit target name)
  cmake_parse_arguments(unit COLD OPTIMISE FILES ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${unit_FILES})
  get_target_property(earlier ${target} SOURCES)
  list(REMOVE_ITEM sources ${earlier})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${name})
  set_property(TARGET ${target} APPEND PROPERTY SOURCES ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  if(unit_OPTIMISE)
    # A source with options of its own would be left out of its unit, so they go to the file that CMake writes for it.
    set(unit ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${name}_cxx.cxx)
    set_source_files_properties(${unit} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O${unit_OPTIMISE}>)
    if(NIMBER_HOT_CODE_ONLY AND unit_COLD)
      set_source_files_properties(${unit} PROPERTIES COMPILE_OPTIONS -O0)
    endif()
  endif()
endfunction()
