nimber_find_package(CLI11 2 libcli11-dev)

add_library(nimber_commands STATIC)
nimber_configure(nimber_commands)
# CLI11 takes long to optimise, and runs once.
nimber_add_unit(nimber_commands parser OPTIMISE 0 FILES program.cpp)
nimber_add_unit(nimber_commands commands OPTIMISE 1 COLD FILES advice.cpp arguments.cpp subprocess.cpp terminal.cpp
                commands/*.cpp)
set_target_properties(nimber_commands PROPERTIES OPTIMIZE_DEPENDENCIES ON)
target_include_directories(nimber_commands PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(nimber_commands PRIVATE NIMBER_VERSION="${PROJECT_VERSION}")
# Little here is hot.
target_compile_options(nimber_commands PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(nimber_commands PUBLIC nimber PRIVATE CLI11::CLI11)

add_executable(nimber_program main.cpp)
nimber_configure(nimber_program)
target_link_libraries(nimber_program PRIVATE nimber_commands)
set_target_properties(nimber_program PROPERTIES OUTPUT_NAME nimber RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The man page and the completions come from the table of commands, so they cannot fall behind it.
add_executable(nimber_manual manual_main.cpp)
nimber_configure(nimber_manual)
target_link_libraries(nimber_manual PRIVATE nimber_commands)
target_compile_options(nimber_manual PRIVATE -O0)
set(manuals ${PROJECT_BINARY_DIR}/nimber.1 ${PROJECT_BINARY_DIR}/nimber.bash ${PROJECT_BINARY_DIR}/_nimber)
add_custom_command(OUTPUT ${manuals} COMMAND nimber_manual ${PROJECT_VERSION} ${manuals} DEPENDS nimber_manual)
add_custom_target(manuals ALL DEPENDS ${manuals})

if(NIMBER_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI QUIET COMPONENTS CXX)
endif()
if(NIMBER_MPI AND MPI_CXX_FOUND)
  add_executable(nimber-mpi mpi_main.cpp)
  nimber_configure(nimber-mpi)
  target_link_libraries(nimber-mpi PRIVATE nimber_commands MPI::MPI_CXX)
  set_target_properties(nimber-mpi PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

add_custom_target(programs)
add_dependencies(programs nimber_program manuals)
if(TARGET nimber-mpi)
  add_dependencies(programs nimber-mpi)
endif()
