# The library is one header, so the target only adds its directory. One source file of yours has to
# define MLPD_IMPLEMENTATION.
if(NOT TARGET mlpd::mlpd)
  get_filename_component(_mlpd_include "${CMAKE_CURRENT_LIST_DIR}/../../../include" ABSOLUTE)
  add_library(mlpd::mlpd INTERFACE IMPORTED)
  set_target_properties(mlpd::mlpd PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${_mlpd_include}")
  unset(_mlpd_include)
endif()
