"""The command line and the offline tools, which chain the stages without ROS."""
