cmake_minimum_required(VERSION 3.22)
project(gpucull VERSION 0.1.0 DESCRIPTION "GPU-driven culling in OpenGL, measured and proved exact" LANGUAGES C)

option(GPUCULL_WERROR "Treat compiler warnings as errors" OFF)
option(BUILD_TESTING "Build the tests and the example" ON)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/dependencies.cmake)
include(cmake/embed.cmake)

add_library(gpucull_options INTERFACE)
target_include_directories(gpucull_options INTERFACE src shaders)
target_compile_definitions(gpucull_options INTERFACE _GNU_SOURCE GPUCULL_VERSION="${PROJECT_VERSION}")
# Host and GPU must pick the same LOD level, so the host may not fuse a multiply and an add.
target_compile_options(gpucull_options INTERFACE -ffp-contract=off -fno-math-errno -fno-trapping-math
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wformat=2
    $<$<BOOL:${GPUCULL_WERROR}>:-Werror>)
target_link_libraries(gpucull_options INTERFACE PkgConfig::cglm OpenMP::OpenMP_C m)

# A library a folder; each links only those below it.
function(add_module name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${name}/*.c)
    list(FILTER sources EXCLUDE REGEX "/main\\.c$")
    add_library(gpucull_${name} STATIC ${sources})
    target_link_libraries(gpucull_${name} PUBLIC gpucull_options ${ARGN})
endfunction()

add_module(base gpucull_embedded)
add_module(gl gpucull_base glad PkgConfig::egl)
add_module(view gpucull_base)
add_module(scene gpucull_view PkgConfig::stb PkgConfig::jansson meshoptimizer::meshoptimizer)
add_module(cull gpucull_scene gpucull_gl)
add_module(draw gpucull_cull)
add_module(hud gpucull_draw)
add_module(frame gpucull_hud)
add_module(app gpucull_frame PkgConfig::glfw PkgConfig::png)

add_executable(gpucull src/app/main.c)
target_link_libraries(gpucull PRIVATE gpucull_app)
include(cmake/package.cmake)

add_subdirectory(tools)

if(BUILD_TESTING)
    add_executable(borrow examples/borrow.c)
    target_link_libraries(borrow PRIVATE gpucull_cull PkgConfig::glfw)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(tools/stress_files)
endif()
add_subdirectory(fuzz EXCLUDE_FROM_ALL)
