cmake_minimum_required(VERSION 3.20)
project(audio_common_msgs)
set(uses std_msgs)
include(../interfaces.cmake)
