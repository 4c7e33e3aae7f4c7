"""Waiting for messages, and handing them to their callbacks."""

import time
from collections.abc import Sequence

from rclpy.clock import Clock, ClockType
from rclpy.executors import SingleThreadedExecutor
from rclpy.impl.implementation_singleton import rclpy_implementation
from rclpy.node import Node

_SHORTEST_WAIT_NS = 100_000
_HOUSEKEEPING_S = 1.0


class Dispatcher:
    """rclpy's own executor, with an alarm on the steady clock to end each wait."""

    def __init__(self, nodes: Sequence[Node]) -> None:
        self._executor = SingleThreadedExecutor()
        for node in nodes:
            self._executor.add_node(node)
        steady = Clock(clock_type=ClockType.STEADY_TIME)
        self._alarm = nodes[0].create_timer(_HOUSEKEEPING_S, lambda: None, clock=steady)

    def spin_once(self, seconds: float) -> None:
        """Wait at most so long, and run one callback.

        The executor forgets whose turn it is whenever its time-out changes, so that one busy topic
        would starve the others and the services. That is why it is given none.
        """
        self._alarm.timer_period_ns = max(round(seconds * 1e9), _SHORTEST_WAIT_NS)
        self._alarm.reset()
        self._executor.spin_once()


class AudioDispatcher(Dispatcher):
    """For the hearing nodes, which may have subscriptions and services, but no timer or client.

    With rclpy's executor the five of them took 23% of an x86_64 core instead of 16%, because it
    builds its wait set anew in Python for every block. So their messages are taken from a plain
    wait set, and the executor is left the services and the QoS events.
    """

    def __init__(self, nodes: Sequence[Node]) -> None:
        assert not any([*node.timers, *node.clients] for node in nodes), "these would starve"
        super().__init__(nodes)
        self._nodes = nodes
        self._housekeeping_at = 0.0

    def spin_once(self, seconds: float) -> None:
        """Wait at most so long, and then take one message from each topic that has any."""
        readers = [reader for node in self._nodes for reader in node.subscriptions]
        services = [service for node in self._nodes for service in node.services]
        context = self._executor.context.handle
        waiting = rclpy_implementation.WaitSet(len(readers), 0, 0, 0, len(services), 0, context)
        for reader in readers:
            waiting.add_subscription(reader.handle)
        for service in services:
            waiting.add_service(service.handle)
        waiting.wait(max(round(seconds * 1e9), 0))
        ready = waiting.get_ready_entities("subscription")
        requested = waiting.get_ready_entities("service")
        waiting.destroy_when_not_in_use()

        for reader in readers:
            if reader.handle.pointer in ready and (
                taken := reader.handle.take_message(reader.msg_type, reader.raw)
            ):
                reader.callback(taken[0])
        if requested or time.monotonic() >= self._housekeeping_at:
            self._housekeeping_at = time.monotonic() + _HOUSEKEEPING_S
            self._executor.spin_once(timeout_sec=0)
