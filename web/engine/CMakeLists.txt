add_library(nimber_page OBJECT analysis.cpp picture.cpp requests.cpp scene.cpp)
nimber_configure(nimber_page)
target_link_libraries(nimber_page PRIVATE nimber)
if(NOT EMSCRIPTEN)
  # So that the linter sees it.
  set_target_properties(nimber_page PROPERTIES EXCLUDE_FROM_ALL ON)
  return()
endif()

add_executable(engine)
target_link_libraries(engine PRIVATE nimber_page nimber)
# The files are optimised for speed already, so linking only has to keep the page small.
target_link_options(engine PRIVATE -Oz -fwasm-exceptions --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker
  -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sTOTAL_STACK=16MB -sINITIAL_MEMORY=32MB -sDYNAMIC_EXECUTION=0
  -sEXPORTED_FUNCTIONS=_nimber_buffer,_nimber_answer -sEXPORTED_RUNTIME_METHODS=UTF8ToString,writeArrayToMemory)
set_target_properties(engine PROPERTIES OUTPUT_NAME nimber RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/site)
