cmake_minimum_required(VERSION 3.20)
project(wheelchair_voice)

find_package(ament_cmake REQUIRED)
find_package(ament_cmake_python REQUIRED)
find_package(builtin_interfaces REQUIRED)
find_package(geometry_msgs REQUIRED)
find_package(rosidl_default_generators REQUIRED)
find_package(std_msgs REQUIRED)

file(GLOB messages CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} msg/*.msg)
rosidl_generate_interfaces(${PROJECT_NAME} ${messages}
  DEPENDENCIES builtin_interfaces geometry_msgs std_msgs)

# Every folder in src/ is a Python package.
file(GLOB packages CONFIGURE_DEPENDS src/*/__init__.py)
foreach(init IN LISTS packages)
  cmake_path(GET init PARENT_PATH folder)
  cmake_path(GET folder FILENAME package)
  ament_python_install_package(${package} PACKAGE_DIR ${folder})
endforeach()

# The scripts run on the Python of this build, which may be a virtual environment's.
configure_file(scripts/node scripts/node @ONLY)
configure_file(scripts/wheelchair-voice scripts/wheelchair-voice @ONLY)
set(scripts ${CMAKE_CURRENT_BINARY_DIR}/scripts)

# The six nodes, the optional ones, the five hearing nodes as one process, and two helpers.
foreach(name mic_array_driver sound_localizer beamformer feature_compensator command_recognizer
             wheel_controller display markers recorder hearing remote describe)
  install(PROGRAMS ${scripts}/node DESTINATION lib/${PROJECT_NAME} RENAME ${name})
endforeach()

# This keeps the nodes on this computer.
add_library(${PROJECT_NAME}_loopback SHARED src/wheelchair_bringup/loopback.c)
target_link_libraries(${PROJECT_NAME}_loopback PRIVATE ${CMAKE_DL_LIBS})
install(TARGETS ${PROJECT_NAME}_loopback LIBRARY DESTINATION lib)

install(PROGRAMS ${scripts}/wheelchair-voice DESTINATION bin)
install(DIRECTORY config launch DESTINATION share/${PROJECT_NAME} PATTERN __pycache__ EXCLUDE)

ament_export_dependencies(rosidl_default_runtime)
ament_package()
