#!/usr/bin/env python3
"""Measures play between two homes behind NATs, with a round trip of 100 ms. homes.py builds them.

Usage: benches/internet.py [PROGRAM]    (default: target/release/life-for-two, built with --features internet)
"""

import asyncio
import sys
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

from homes import Home, meet, run_isolated, two_homes
from programs import RUNNING, End

PROGRAM = sys.argv[1] if len(sys.argv) > 1 else str(Path(__file__).parent.parent / "target/release/life-for-two")
SECONDS = 30
MOVES = 3
# A move that reads as this long has missed the target of ten seconds.
WATCHED_SECONDS = 12
SHORTEST_WAIT_SECONDS = 0.25


def way_of(blocks_udp: bool) -> str:
    return "relayed" if blocks_udp else "direct "


async def measure_play(blocks_udp: bool, rate: int) -> None:
    async with two_homes(blocks_udp) as internet:
        host, guest = await meet(internet, PROGRAM, f"--cells 300 --speed {rate} --limit {SECONDS * rate}")
        if await host.result() != await guest.result():
            sys.exit("the results differ")
    answered, _ = await guest.wait_for("the host has answered")
    print(
        f"{way_of(blocks_udp)} {rate:2}/s  speed {min(host.speed(), guest.speed()) / rate:6.1%}  "
        f"delay {guest.delays()} generations  from the invite to the settings {answered - guest.started:.2f} s"
    )


def end_of_last_wait(end: End, since: float) -> float:
    """Gives `since` if the match has not stood still."""
    reached: dict[str, float] = {}
    for when, found in end.seen(RUNNING, since):
        reached.setdefault(found[1], when)
    times = [since, *reached.values(), time.monotonic()]
    return max((later for earlier, later in pairwise(times) if later - earlier > SHORTEST_WAIT_SECONDS), default=since)


async def time_until_play(ends: tuple[End, End], move: Callable[[], None]) -> float:
    """Gives the time from a move to the end of the last wait that follows it, on the later machine."""
    await ends[0].wait_for(RUNNING, time.monotonic())
    moved = time.monotonic()
    move()
    await asyncio.sleep(WATCHED_SECONDS)
    return max(end_of_last_wait(end, moved) for end in ends) - moved


async def measure_moves(blocks_udp: bool) -> None:
    async with two_homes(blocks_udp) as internet:
        ends = await meet(internet, PROGRAM, "--preset large --speed 30 --limit 0")
        await ends[0].wait_for("running at generation 1[0-9][0-9]")
        addresses = iter(range(100, 200))
        for who, home in zip(("host", "guest"), internet.homes):

            def move_router(home: Home = home) -> None:
                home.move_router(f"203.0.113.{next(addresses)}")

            def move_computer(home: Home = home) -> None:
                home.move_computer(f"192.168.1.{next(addresses)}")

            for what, move in ("router", move_router), ("computer", move_computer):
                times = [await time_until_play(ends, move) for _ in range(MOVES)]
                print(
                    f"{way_of(blocks_udp)} a new address for the {who}'s {what}: {min(times):.1f} to {max(times):.1f} s"
                )
        for end in ends:
            await end.kill()


async def main() -> None:
    for blocks_udp in True, False:
        for rate in 6, 30:
            await measure_play(blocks_udp, rate)
        await measure_moves(blocks_udp)


run_isolated(main)
