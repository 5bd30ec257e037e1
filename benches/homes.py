"""Two homes behind NATs and a relay, in network namespaces that have no way out. It needs Linux, ip, nft and openssl.

The internet between them is this script. It passes packets from one TUN device to another, late, and notes any that are
meant for somebody else.
"""

from __future__ import annotations

import asyncio
import fcntl
import ipaddress
import os
import struct
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from programs import End

RELAY_PROGRAM = Path(__file__).resolve().parent.parent / "target/relay/bin/iroh-relay"
RELAY_ADDRESS = "198.51.100.1"
RELAY_NAME = "relay.test"
RELAY = f"https://{RELAY_ADDRESS}"
# From a home to the middle, where the relay is. Either way, the round trip between the homes is four times that.
LEG_SECONDS = 0.025
ISOLATION_MARK = "LIFE_FOR_TWO_IS_ISOLATED"

TUNSETIFF = 0x400454CA
TUN_WITHOUT_HEADER = 0x1001
UDP = 17

RELAY_SETTINGS = f"""
enable_metrics = false
enable_quic_addr_discovery = true
http_bind_addr = "{RELAY_ADDRESS}:80"

[tls]
cert_mode = "Manual"
manual_cert_path = "relay.pem"
manual_key_path = "relay.key"
"""

# As a home router does, it lets in only answers.
FIREWALL = """
add table ip home
add chain ip home hide { type nat hook postrouting priority 100; }
add rule ip home hide oifname "wan" masquerade
add chain ip home own { type filter hook input priority 0; }
add rule ip home own iifname "wan" ct state new drop
"""


def run_isolated(main: Callable[[], Coroutine[Any, Any, None]]) -> None:
    """Starts the script again in namespaces of its own, with which all that it starts ends."""
    if not RELAY_PROGRAM.is_file():
        sys.exit("the relay is missing: run tests/build-relay")
    if ISOLATION_MARK not in os.environ:
        as_root = [] if os.geteuid() == 0 else ["--user", "--map-root-user"]
        command = ["unshare", *as_root, "--net", "--pid", "--fork", "--kill-child", "--mount-proc"]
        os.execvpe("unshare", [*command, sys.executable, *sys.argv], {**os.environ, ISOLATION_MARK: "1"})
    asyncio.run(main())


class Namespace:
    def __init__(self) -> None:
        holder = ["unshare", "--net", "sh", "-c", "ip link set lo up; echo; exec sleep infinity"]
        self.holder = subprocess.Popen(holder, stdout=subprocess.PIPE)
        assert self.holder.stdout
        self.holder.stdout.readline()
        self.entry = ["nsenter", "--net", "--target", str(self.holder.pid)]

    def run(self, script: str, given: str = "") -> None:
        subprocess.run([*self.entry, "sh", "-ec", script], input=given, encoding="utf-8", check=True)


def open_tun(name: str) -> int:
    device = os.open("/dev/net/tun", os.O_RDWR | os.O_NONBLOCK)
    fcntl.ioctl(device, TUNSETIFF, struct.pack("16sH", name.encode(), TUN_WITHOUT_HEADER))
    return device


class Home:
    """A router, and one computer behind it."""

    def __init__(self, public_address: str, folder: Path) -> None:
        self.router, self.computer, self.folder = Namespace(), Namespace(), folder
        self.device = open_tun("wan")
        subprocess.run(["ip", "link", "set", "wan", "netns", str(self.router.holder.pid)], check=True)
        self.router.run(f"ip link add name lan type veth peer name eth0 netns {self.computer.holder.pid}")
        self.router.run("ip address add 192.168.1.1/24 dev lan; ip link set lan up; ip link set wan up")
        self.router.run("echo 1 >/proc/sys/net/ipv4/ip_forward; nft -f -", FIREWALL)
        self.move_router(public_address)
        self.move_computer("192.168.1.20")

    def move_router(self, address: str) -> None:
        """The computer is told nothing of this."""
        self.public_address = address
        self.router.run(f"ip address flush dev wan; ip address add {address} dev wan; ip route replace default dev wan")

    def move_computer(self, address: str) -> None:
        self.computer.run(f"ip address flush dev eth0; ip address add {address}/24 dev eth0; ip link set eth0 up")
        self.computer.run("ip route replace default via 192.168.1.1")

    async def start(self, program: str, arguments: str, name_server: str = "") -> End:
        """Starts the game on the computer. With a name server, it knows of no other."""
        entry = self.computer.entry
        if name_server:
            settings = self.folder.parent / "resolv.conf"
            settings.write_text(f"nameserver {name_server}\n", encoding="utf-8")
            entry = [*entry, "unshare", "--mount", "sh", "-c", 'mount --bind "$0" /etc/resolv.conf && exec "$@"']
            entry.append(str(settings))
        certificate = str(self.folder.parent / "relay.pem")
        environment = {"LIFE_FOR_TWO_HOME": str(self.folder), "LIFE_FOR_TWO_RELAY_CERTIFICATE": certificate}
        return await End.start([*entry, program, *arguments.split()], environment)


@dataclass
class Internet:
    homes: list[Home]
    relay_device: int
    blocks_udp: bool
    # Where packets were sent that are meant neither for the relay nor for a home.
    strays: set[str] = field(default_factory=set)
    direct_packets: int = 0
    # For each way between two devices, the packets that are under way. They keep their order.
    flights: dict[tuple[int, int], deque[bytes]] = field(default_factory=dict)

    def pass_on(self, source: int) -> None:
        packet = os.read(source, 65536)
        if packet[0] >> 4 != 4:
            return
        address = ipaddress.IPv4Address(packet[16:20])
        devices = {RELAY_ADDRESS: self.relay_device, **{home.public_address: home.device for home in self.homes}}
        target = devices.get(str(address))
        if target is None:
            # A home's earlier address is no stranger's.
            if address not in ipaddress.ip_network("203.0.113.0/24"):
                self.strays.add(str(address))
        elif not (self.blocks_udp and packet[9] == UDP):
            is_direct = self.relay_device not in (source, target)
            self.direct_packets += is_direct
            flight = self.flights.setdefault((source, target), deque())
            flight.append(packet)
            delay = LEG_SECONDS * (2 if is_direct else 1)
            asyncio.get_running_loop().call_later(delay, lambda: os.write(target, flight.popleft()))


def start_relay(folder: Path) -> subprocess.Popen[bytes]:
    certificate = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=relay"
    extensions = f"-addext subjectAltName=IP:{RELAY_ADDRESS},DNS:{RELAY_NAME} -addext basicConstraints=CA:FALSE"
    command = f"{certificate} {extensions} -keyout relay.key -out relay.pem"
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    (folder / "relay.toml").write_text(RELAY_SETTINGS, encoding="utf-8")
    relay = subprocess.Popen([RELAY_PROGRAM, "--config-path", "relay.toml"], cwd=folder, env={"RUST_LOG": "off"})
    while ":443 " not in subprocess.check_output(["ss", "-ltn"], encoding="utf-8"):
        if relay.poll() is not None:
            sys.exit("the relay did not start")
        time.sleep(0.05)
    return relay


@asynccontextmanager
async def two_homes(blocks_udp: bool) -> AsyncIterator[Internet]:
    loop = asyncio.get_running_loop()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        homes = [Home(f"203.0.113.{10 * number}", folder / f"home-{number}") for number in (1, 2)]
        internet = Internet(homes, open_tun("middle"), blocks_udp)
        setup = f"ip address add {RELAY_ADDRESS} dev middle; ip link set middle up; ip route add default dev middle"
        subprocess.run(["sh", "-ec", f"ip link set lo up; {setup}"], check=True)
        relay = start_relay(folder)
        devices = [internet.relay_device, *(home.device for home in homes)]
        for device in devices:
            loop.add_reader(device, internet.pass_on, device)
        yield internet
        for device in devices:
            loop.remove_reader(device)
        await asyncio.sleep(4 * LEG_SECONDS)
        for process in [relay, *(space.holder for home in homes for space in (home.router, home.computer))]:
            process.kill()
            process.wait()
        for device in devices:
            os.close(device)


async def meet(internet: Internet, program: str, flags: str) -> tuple[End, End]:
    """The first home hosts, and the second joins with nothing but the invite."""
    host = await internet.homes[0].start(program, f"host --internet --relay {RELAY} {flags}")
    _, invite = await host.wait_for(r"invite: (\S+)")
    return host, await internet.homes[1].start(program, f"join {invite[1]}")
