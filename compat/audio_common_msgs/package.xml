<?xml version="1.0"?>
<package format="3">
  <name>audio_common_msgs</name>
  <version>0.0.0</version>
  <description>Messages that match those of upstream audio_common_msgs on the wire, for where it has no wheel</description>
  <maintainer email="maintainers@users.noreply.wheelchairvoice.example">Wheelchairvoice maintainers</maintainer>
  <license>BSD-3-Clause</license>
  <buildtool_depend>ament_cmake</buildtool_depend>
  <buildtool_depend>rosidl_default_generators</buildtool_depend>
  <depend>std_msgs</depend>
  <member_of_group>rosidl_interface_packages</member_of_group>
</package>
