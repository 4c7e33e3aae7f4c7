"""The drive with a scanner, in small worlds."""

from wheel_controller.settings import DriveSettings
from wheelchair_sim.outing import Outing
from wheelchair_sim.world.shapes import Pose, line
from wheelchair_sim.world.things import Kind, Plan, Thing
from wheelchair_sim.world.world import World


def wall_at(x):
    return Thing(Kind.WALL, line((x, -3), (x, 3)))


def outing(*things, start=(), chair=None, scanner=None, **settings):
    world = World(Plan(things), Pose(*start), chair, scanner)
    return Outing(world, DriveSettings(**{"awake": True, "scan": "scan"} | settings))


def before_a_wall(gap, **settings):
    return outing(wall_at(0.7 + gap), **settings)
