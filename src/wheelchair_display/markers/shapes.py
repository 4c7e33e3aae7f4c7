"""Each thing that is drawn, as standard markers. The namespaces are rviz's check boxes."""

from collections.abc import Iterable, Sequence

from geometry_msgs.msg import Point, Vector3
from std_msgs.msg import ColorRGBA
from visualization_msgs.msg import Marker

from wheel_controller.state import DriveState
from wheelchair_core.blocks import Localization, Real, Talker
from wheelchair_core.geometry import MicArray, unit_vectors
from wheelchair_core.ros.names import BASE_FRAME

_GREY, _WHITE = (0.5, 0.5, 0.55), (1.0, 1.0, 1.0)
_BLUE, _GREEN, _ORANGE, _RED = (0.2, 0.5, 1.0), (0.1, 0.8, 0.3), (1.0, 0.6, 0.1), (1.0, 0.1, 0.1)

Triple = Sequence[float] | Real


def chair() -> list[Marker]:
    """A seat, a back and two wheels, of about the usual size."""
    parts = [
        _marker("chair", Marker.CUBE, (0.15, 0, 0.48), (0.45, 0.45, 0.06), _GREY, number=0),
        _marker("chair", Marker.CUBE, (-0.12, 0, 0.75), (0.05, 0.45, 0.5), _GREY, number=1),
    ]
    for number, side in enumerate((0.27, -0.27), len(parts)):
        wheel = _marker(
            "chair", Marker.CYLINDER, (0, side, 0.17), (0.34, 0.34, 0.05), _GREY, number
        )
        wheel.pose.orientation.x = wheel.pose.orientation.w = 0.5**0.5
        parts.append(wheel)
    return parts


def outline(state: DriveState) -> Marker:
    """What the guard keeps clear. It is orange while something limits the speed."""
    front, rear, side = state.outline
    colour = _ORANGE if state.limit else _GREEN
    marker = _marker("outline", Marker.LINE_STRIP, (0, 0, 0.02), (0.02, 0, 0), colour)
    corners = (front, side), (-rear, side), (-rear, -side), (front, -side), (front, side)
    marker.points = [_point((x, y, 0)) for x, y in corners]
    return marker


def limit(state: DriveState | None) -> list[Marker]:
    """The point that limits the speed or last halted the chair, and what kind of limit that is.
    Each is deleted while there is none."""
    x, y = (state and state.limit_point) or (1.0, 0.0)
    point = _marker("limit", Marker.SPHERE, (x, y, 0.15), (0.15,) * 3, _RED, number=0)
    label = _marker("limit", Marker.TEXT_VIEW_FACING, (x, y, 0.4), (0, 0, 0.12), _WHITE, number=1)
    label.text = str(state.limit) if state and state.limit else ""
    if not (state and state.limit_point):
        point.action = Marker.DELETE
    if not label.text:
        label.action = Marker.DELETE
    return [point, label]


def microphones(array: MicArray, failed: Sequence[int]) -> Marker:
    marker = _marker("microphones", Marker.SPHERE_LIST, (0, 0, 0), (0.025,) * 3, _BLUE)
    marker.points = [_point(place) for place in array.microphones]
    marker.colors = [_colour(_RED if n in failed else _BLUE) for n in range(array.channels)]
    return marker


def area(array: MicArray) -> Marker:
    marker = _marker(
        "rider's area", Marker.CUBE, array.mouth, array.area_max - array.area_min, _GREEN
    )
    marker.color.a = 0.2
    return marker


def rider(where: Localization) -> Marker:
    colour = _GREEN if where.voice.talker is Talker.RIDER else _GREY
    return _marker("rider", Marker.SPHERE, where.position, (0.08,) * 3, colour)


def noises(array: MicArray, where: Localization) -> list[Marker]:
    """An arrow from each noise towards the array, and the deletion of those that have gone."""
    middle, directions = array.microphones.mean(axis=0), unit_vectors(where.noise_directions)
    arrows = []
    for number in range(array.channels):
        arrow = _marker("noise", Marker.ARROW, (0, 0, 0), (0.03, 0.08, 0.12), _ORANGE, number)
        if number < len(directions):
            arrow.points = [_point(middle + metres * directions[number]) for metres in (1.3, 0.6)]
        else:
            arrow.action = Marker.DELETE
        arrows.append(arrow)
    return arrows


def command(text: str) -> Marker:
    marker = _marker("command", Marker.TEXT_VIEW_FACING, (0, 0, 1.6), (0, 0, 0.2), _WHITE)
    marker.text = text
    return marker


def path(places: Iterable[Triple]) -> Marker:
    marker = _marker("path", Marker.LINE_STRIP, (0, 0, 0), (0.03, 0, 0), _BLUE)
    marker.header.frame_id = "odom"
    marker.points = [_point(place) for place in places]
    return marker


def _marker(
    name: str, shape: int, place: Triple, size: Triple, colour: Triple, number: int = 0
) -> Marker:
    """Locked to its frame, with no stamp: drawn wherever the chair now is."""
    marker = Marker(ns=name, id=number, type=shape, color=_colour(colour), frame_locked=True)
    marker.header.frame_id = BASE_FRAME
    marker.pose.position = _point(place)
    marker.scale = Vector3(x=float(size[0]), y=float(size[1]), z=float(size[2]))
    return marker


def _point(place: Triple) -> Point:
    return Point(x=float(place[0]), y=float(place[1]), z=float(place[2]))


def _colour(rgb: Triple) -> ColorRGBA:
    return ColorRGBA(r=rgb[0], g=rgb[1], b=rgb[2], a=1.0)
