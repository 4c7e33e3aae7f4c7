# The targets in the ROS wheels name include folders that existed only where the wheels were built,
# and CMake refuses such a target. Once all are imported, keep the folders that exist.
function(prune_includes)
  get_property(imported DIRECTORY PROPERTY IMPORTED_TARGETS)
  foreach(target IN LISTS imported)
    get_property(folders TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
    foreach(folder IN LISTS folders)
      if(IS_ABSOLUTE "${folder}" AND NOT EXISTS "${folder}")
        list(REMOVE_ITEM folders "${folder}")
        set_property(TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${folders}")
      endif()
    endforeach()
  endforeach()
endfunction()

cmake_language(DEFER CALL prune_includes)
