"""The markers that show the guard's outline and what limits the speed."""

import pytest
from visualization_msgs.msg import Marker

from wheelchair_display.markers import shapes
from wheelchair_sim.world import tasks


def test_the_limit_is_drawn_on_the_obstacle_and_deleted_while_there_is_none(make_chair):
    world = tasks.table().world()
    chair = make_chair(world=world, assist=False)
    chair.get_moving()
    for state in (chair.state, None):
        assert [each.action for each in shapes.limit(state)] == [Marker.DELETE] * 2
    free = shapes.outline(chair.state).color
    while not chair.state.limit:
        chair.block()
        assert chair.now < 120
    point, label = shapes.limit(chair.state)
    place = world.pose.to_world((point.pose.position.x, point.pose.position.y))
    assert place[0] == pytest.approx(0, abs=0.08), "the table's edge"
    assert (point.action, label.action, label.text) == (Marker.ADD, Marker.ADD, "an obstacle")
    assert shapes.outline(chair.state).color != free
