# For cross builds: makes each dependency from the headers in the build folder's include/.
foreach(target fmt::fmt nlohmann_json::nlohmann_json CLI11::CLI11)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${PROJECT_BINARY_DIR}/include)
endforeach()
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)

file(CONFIGURE OUTPUT catch_main.cpp CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
add_library(catch_main STATIC ${PROJECT_BINARY_DIR}/catch_main.cpp)
add_library(Catch2::Catch2WithMain ALIAS catch_main)
target_include_directories(catch_main SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/include)
target_compile_features(catch_main PUBLIC cxx_std_20)
target_compile_definitions(catch_main PUBLIC CATCH_CONFIG_NO_POSIX_SIGNALS)
target_compile_options(catch_main PRIVATE -O0)
