<?xml version="1.0" encoding="UTF-8"?>
<!-- Fast DDS as the nodes use it on the network "host", where loopback.c confines it.
     Shared memory is left out, because a node that is killed can leave its locks taken. -->
<profiles xmlns="http://www.eprosima.com/XMLSchemas/fastRTPS_Profiles">
  <transport_descriptors>
    <transport_descriptor>
      <transport_id>udp</transport_id>
      <type>UDPv4</type>
      <!-- A domain has ports for 120 programs, and a busy robot uses many of them. -->
      <maxInitialPeersRange>120</maxInitialPeersRange>
    </transport_descriptor>
  </transport_descriptors>
  <participant profile_name="this_host_only" is_default_profile="true">
    <rtps>
      <useBuiltinTransports>false</useBuiltinTransports>
      <userTransports><transport_id>udp</transport_id></userTransports>
      <!-- ROS has no use for these descriptions of types, and they can crash Cyclone DDS 0.10. -->
      <propertiesPolicy>
        <properties>
          <property><name>fastdds.type_propagation</name><value>disabled</value></property>
        </properties>
      </propertiesPolicy>
      <builtin>
        <mutation_tries>120</mutation_tries>
        <!-- The nodes listen to no multicast, which another computer could send. So a program that
             starts later learns of them only from their next announcement. -->
        <discovery_config>
          <leaseAnnouncement><sec>1</sec></leaseAnnouncement>
        </discovery_config>
        <metatrafficUnicastLocatorList>
          <locator><udpv4><address>127.0.0.1</address></udpv4></locator>
        </metatrafficUnicastLocatorList>
        <initialPeersList>
          <locator><udpv4><address>127.255.255.255</address></udpv4></locator>
          <!-- By default Cyclone DDS takes a random port, but listens to this group too. -->
          <locator><udpv4><address>239.255.0.1</address></udpv4></locator>
        </initialPeersList>
      </builtin>
    </rtps>
  </participant>
</profiles>
