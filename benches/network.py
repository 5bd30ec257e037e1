#!/usr/bin/env python3
"""Measures network play through a relay on loopback that delays, jitters and cuts the link.

Usage: benches/network.py [PROGRAM]    (default: target/release/life-for-two)

Both ends are real programs with no window. All that is measured is what the relay sees, and what the programs log.
"""

import asyncio
import json
import os
import random
import re
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

PROGRAM = sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parent.parent / "target/release/life-for-two"
ONE_WAY = 0.050
JITTER = 0.020  # Each way, more or less.
PACKET_HEADERS = 52  # IPv4, and TCP with timestamps.
CODE = "benchmark"
SECONDS = 30

# When a line was logged, and what a pattern found in it.
Sighting = tuple[float, re.Match[str]]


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


class End:
    async def start(self, home: str, *arguments: str) -> "End":
        link = ["--no-window", "--json", "--engine", "cpu", "--seed", "1", "--code", CODE, "--seat", "gnarl"]
        environment = dict(os.environ, LIFE_FOR_TWO_HOME=home, RUST_LOG="life_for_two::cli=debug")
        pipe = asyncio.subprocess.PIPE
        self.process = await asyncio.create_subprocess_exec(
            PROGRAM, *arguments, *link, env=environment, stdout=pipe, stderr=pipe
        )
        self.lines: list[tuple[float, str]] = []
        self.reading = asyncio.create_task(self.read())
        return self

    async def read(self) -> None:
        assert self.process.stderr
        async for line in self.process.stderr:
            self.lines.append((time.monotonic(), line.decode()))

    def seen(self, pattern: str, since: float = 0) -> list[Sighting]:
        return [(when, found) for when, line in self.lines if when >= since and (found := re.search(pattern, line))]

    async def wait_for(self, pattern: str, since: float = 0) -> Sighting:
        while not self.seen(pattern, since):
            if self.reading.done():
                sys.exit("".join(line for _, line in self.lines[-5:]))
            await asyncio.sleep(0.005)
        return self.seen(pattern, since)[0]

    async def result(self) -> dict[str, Any]:
        assert self.process.stdout
        output = await self.process.stdout.read()
        await self.process.wait()
        return {key: value for key, value in json.loads(output).items() if key != "side"}


async def meet(home: str, flags: str) -> tuple[End, End, Relay]:
    host = await End().start(home, "host", "--listen", "127.0.0.1:0", *flags.split())
    _, invite = await host.wait_for(r"invite: 127\.0\.0\.1:(\d+)")
    relay = Relay(int(invite[1]))
    guest = await End().start(home, "join", f"127.0.0.1:{await relay.start()}")
    return host, guest, relay


async def measure_play(home: str, name: str, flags: str, rate: int) -> None:
    host, guest, relay = await meet(home, f"{flags} --speed {rate} --limit {SECONDS * rate}")
    if await host.result() != await guest.result():
        sys.exit(f"{name}: the results differ")
    speeds, delays = [], []
    for end in host, guest:
        steps = end.seen(r"running at generation (\d+), presses count (\d+) later")
        (start, first), (stop, last) = steps[1], steps[-1]
        speeds.append((int(last[1]) - int(first[1])) / (stop - start) / rate)
        delays.append("/".join(sorted({found[2] for _, found in steps})))
    sizes = [size for when, size in relay.packets if start <= when <= stop]
    payload = sum(sizes) / (stop - start) / 1000
    headers = len(sizes) * PACKET_HEADERS / (stop - start) / 1000
    print(
        f"{name:8}{rate:3}/s  speed {min(speeds):6.1%}  delay {delays[0]} and {delays[1]} generations  "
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
        end.process.kill()
        await end.process.wait()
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
