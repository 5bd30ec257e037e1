#!/usr/bin/env python3
"""Measures network play through a relay on loopback that delays, jitters and cuts the link.

Usage: benches/network.py [PROGRAM]    (default: target/release/life-for-two)

Both ends are real programs with no window. All that is measured is what the relay sees, and what the programs log.
"""

import asyncio
import random
import sys
import tempfile
import time
from pathlib import Path

from programs import RUNNING, End

PROGRAM = sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parent.parent / "target/release/life-for-two"
ONE_WAY = 0.050
JITTER = 0.020  # Each way, more or less.
PACKET_HEADERS = 52  # IPv4, and TCP with timestamps.
CODE = "benchmark"
SECONDS = 30


class Relay:
    """While it is down, it swallows everything and closes nothing, as a dead link does."""

    def __init__(self, target: int) -> None:
        self.target = target
        self.is_up = True
        self.epoch = 0
        self.packets: list[tuple[float, int]] = []
        self.random = random.Random(1)

    async def start(self) -> int:
        self.server = await asyncio.start_server(self.connect, "127.0.0.1", 0)
        return int(self.server.sockets[0].getsockname()[1])

    def cut(self) -> None:
        self.is_up = False
        self.epoch += 1

    async def connect(self, guest_reader: asyncio.StreamReader, guest_writer: asyncio.StreamWriter) -> None:
        epoch = self.epoch if self.is_up else None
        try:
            if epoch is None:
                await guest_reader.read()
                return
            await asyncio.sleep(2 * ONE_WAY)  # TCP's own handshake.
            host_reader, host_writer = await asyncio.open_connection("127.0.0.1", self.target)
            await asyncio.gather(
                self.carry(guest_reader, host_writer, epoch), self.carry(host_reader, guest_writer, epoch)
            )
        except (OSError, asyncio.CancelledError):
            pass

    async def carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, epoch: int) -> None:
        queue: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def deliver() -> None:
            while True:
                due, data = await queue.get()
                await asyncio.sleep(due - time.monotonic())
                if epoch == self.epoch and data:
                    writer.write(data)
                elif epoch == self.epoch:
                    writer.close()
                if not data:
                    return

        delivery = asyncio.create_task(deliver())
        while True:
            try:
                data = await reader.read(65536)
            except OSError:
                data = b""
            self.packets.append((time.monotonic(), len(data)))
            queue.put_nowait((time.monotonic() + ONE_WAY + self.random.uniform(-JITTER, JITTER), data))
            if not data:
                break
        await delivery


async def start(home: str, *arguments: str) -> End:
    return await End.start([str(PROGRAM), *arguments, "--code", CODE], {"LIFE_FOR_TWO_HOME": home})


async def meet(home: str, flags: str) -> tuple[End, End, Relay]:
    host = await start(home, "host", "--listen", "127.0.0.1:0", *flags.split())
    _, invite = await host.wait_for(r"invite: 127\.0\.0\.1:(\d+)")
    relay = Relay(int(invite[1]))
    guest = await start(home, "join", f"127.0.0.1:{await relay.start()}")
    return host, guest, relay


async def measure_play(home: str, name: str, flags: str, rate: int) -> None:
    host, guest, relay = await meet(home, f"{flags} --speed {rate} --limit {SECONDS * rate}")
    if await host.result() != await guest.result():
        sys.exit(f"{name}: the results differ")
    steps = guest.seen(RUNNING)
    (first, _), (last, _) = steps[1], steps[-1]
    speed = min(host.speed(), guest.speed()) / rate
    sizes = [size for when, size in relay.packets if first <= when <= last]
    payload = sum(sizes) / (last - first) / 1000
    headers = len(sizes) * PACKET_HEADERS / (last - first) / 1000
    print(
        f"{name:8}{rate:3}/s  speed {speed:6.1%}  delay {host.delays()} and {guest.delays()} generations  "
        f"both ways {payload:.2f} kB/s, with headers {payload + headers:.2f}"
    )


async def measure_returns(home: str) -> None:
    host, guest, relay = await meet(home, "--cells 300 --limit 0")
    times = []
    for attempt in range(8):
        await host.wait_for("running at", time.monotonic())
        relay.cut()
        # The link comes back at a different point of the guest's calling each time.
        await asyncio.sleep(4 + attempt * 0.23)
        relay.is_up = True
        back = time.monotonic()
        times.append(max([(await end.wait_for("counting down", back))[0] for end in (host, guest)]) - back)
    for end in host, guest:
        await end.kill()
    print(f"from the link's return to the countdown: {min(times):.2f} to {max(times):.2f} s in {len(times)} cuts")


async def main() -> None:
    print(f"round trip {2000 * ONE_WAY:.0f} ms, each way ± {1000 * JITTER:.0f} ms; {SECONDS} s of play a line")
    with tempfile.TemporaryDirectory() as home:
        await measure_play(home, "classic", "--cells 300", 6)
        await measure_play(home, "classic", "--cells 300", 30)
        await measure_play(home, "4096²", "--preset huge --size 4096x4096", 30)
        await measure_play(home, "huge", "--preset huge", 30)
        await measure_returns(home)


asyncio.run(main())
