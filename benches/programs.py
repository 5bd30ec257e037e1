"""Real programs with no window, and what they log, for the benchmarks and the trials of the network."""

from __future__ import annotations

import asyncio
import json
import os
import re
import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

# When a line was logged, and what a pattern found in it.
Sighting = tuple[float, re.Match[str]]

RUNNING = r"running at generation (\d+), presses count (\d+) later"
PATIENCE_SECONDS = 120


@dataclass
class End:
    """One end of a match."""

    process: asyncio.subprocess.Process
    started: float
    lines: list[tuple[float, str]] = field(default_factory=list)

    @classmethod
    async def start(cls, command: Sequence[str], environment: Mapping[str, str]) -> End:
        flags = ["--no-window", "--json", "--engine", "cpu", "--seed", "1", "--seat", "gnarl"]
        pipe, started = asyncio.subprocess.PIPE, time.monotonic()
        variables = {**os.environ, **environment, "RUST_LOG": "life_for_two::shell::cli=debug"}
        process = await asyncio.create_subprocess_exec(*command, *flags, env=variables, stdout=pipe, stderr=pipe)
        return cls(process, started)

    def __post_init__(self) -> None:
        self.reading = asyncio.create_task(self.read())

    async def read(self) -> None:
        assert self.process.stderr
        async for line in self.process.stderr:
            self.lines.append((time.monotonic(), line.decode()))

    def seen(self, pattern: str, since: float = 0) -> list[Sighting]:
        return [(when, found) for when, line in self.lines if when >= since and (found := re.search(pattern, line))]

    def last_words(self) -> str:
        return "".join([line for _, line in self.lines if "DEBUG" not in line][-8:])

    async def wait_for(self, pattern: str, since: float = 0) -> Sighting:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self.seen(pattern, since):
            if self.reading.done() or time.monotonic() > deadline:
                sys.exit(f"never saw {pattern!r} after:\n{self.last_words()}")
            await asyncio.sleep(0.02)
        return self.seen(pattern, since)[0]

    async def result(self) -> dict[str, Any]:
        """Gives the JSON without the colour, which differs between the ends."""
        assert self.process.stdout
        output = await asyncio.wait_for(self.process.stdout.read(), PATIENCE_SECONDS)
        await self.reading
        if await self.process.wait() != 0:
            sys.exit(f"a program failed:\n{self.last_words()}")
        return {key: value for key, value in json.loads(output).items() if key != "side"}

    async def kill(self) -> None:
        self.process.kill()
        await self.process.wait()

    def speed(self) -> float:
        """Gives the generations a second, from the match's start to its end."""
        steps = self.seen(RUNNING)
        (start, first), (stop, last) = steps[1], steps[-1]
        return (int(last[1]) - int(first[1])) / (stop - start)

    def delays(self) -> str:
        return "/".join(sorted({found[2] for _, found in self.seen(RUNNING)}))
