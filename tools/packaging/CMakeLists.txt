# Gives mlpd::mlpd to a project that has this one's source. One source file of yours has to define
# MLPD_IMPLEMENTATION.
#
#   add_subdirectory(mlpd/tools/packaging)
#   FetchContent_Declare(mlpd URL mlpd.tar.gz SOURCE_SUBDIR tools/packaging)   # CMake 3.18 or later
cmake_minimum_required(VERSION 3.10...3.31)
project(mlpd LANGUAGES NONE)

if(NOT TARGET mlpd::mlpd)
  get_filename_component(_mlpd_include "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
  add_library(mlpd_header INTERFACE)
  target_include_directories(mlpd_header INTERFACE "${_mlpd_include}")
  add_library(mlpd::mlpd ALIAS mlpd_header)
endif()
