"""Waiting for messages, and handing them to their callbacks."""

import time
from collections.abc import Sequence

from rclpy.executors import SingleThreadedExecutor
from rclpy.impl.implementation_singleton import rclpy_implementation
from rclpy.node import Node

_HOUSEKEEPING_S = 1.0


class Dispatcher:
    """rclpy's executor takes longer to pass a block on than most stages take to process it. So
    messages are taken here, from a plain wait set, and it is left the services and QoS events."""

    def __init__(self, nodes: Sequence[Node]) -> None:
        self._nodes, self._executor = nodes, SingleThreadedExecutor()
        for node in nodes:
            self._executor.add_node(node)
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
