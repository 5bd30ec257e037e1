"""Real programs that play from behind two NATs. tests/run.sh --all runs it, with benches/ on the module path.

Usage: two_homes.py PROGRAM
"""

import sys
import time
from pathlib import Path

from homes import RELAY, RELAY_ADDRESS, RELAY_NAME, Home, meet, run_isolated, two_homes
from programs import RUNNING, End

PROGRAM = sys.argv[1]
# Nobody can die out on this field, wherever the presses land.
MATCH = "--preset large --speed 30 --limit 300"


async def assert_one_result(host: End, guest: End) -> None:
    result = await host.result()
    assert result == await guest.result() and result["agreed"] and result["reason"] == "limit", result


async def assert_fails(home: Home, arguments: str, cause: str) -> None:
    end = await home.start(PROGRAM, arguments)
    await end.wait_for(cause)
    assert await end.process.wait() == 1, end.last_words()


async def a_match_goes_direct_and_outlasts_a_new_address() -> None:
    async with two_homes(blocks_udp=False) as internet:
        host, guest = await meet(internet, PROGRAM, MATCH)
        await guest.wait_for("the link is direct")
        await guest.wait_for(RUNNING)
        internet.homes[0].move_router("203.0.113.11")
        await assert_one_result(host, guest)
        assert internet.direct_packets > 100 and not internet.strays, internet


async def without_udp_it_goes_through_the_relay_and_outlasts_a_killed_host() -> None:
    async with two_homes(blocks_udp=True) as internet:
        flags = f"{MATCH} --record {internet.homes[0].folder}/host.l42"
        host, guest = await meet(internet, PROGRAM, flags)
        await guest.wait_for("running at generation [3-9][0-9]")
        await host.kill()
        host = await internet.homes[0].start(PROGRAM, f"host --internet --relay {RELAY} {flags}")
        await assert_one_result(host, guest)
        assert guest.seen("through the relay") and not guest.seen("is direct")
        assert internet.direct_packets == 0 and not internet.strays, internet


async def a_failure_to_get_in_names_its_cause() -> None:
    async with two_homes(blocks_udp=True) as internet:
        host = await internet.homes[0].start(PROGRAM, f"host --internet --relay {RELAY} --turns --name Ada")
        _, address = await host.wait_for(r"invite: (\S+)/")
        guess = f"join {address[1]}/sesame-opens"
        await assert_fails(internet.homes[1], guess, "wrong code")
        await host.wait_for("called with a wrong code")
        await host.kill()
        await assert_fails(internet.homes[1], guess, "nobody is there")
        await assert_fails(internet.homes[0], f"host --internet --relay {RELAY}:9", "cannot be reached")
        assert not internet.strays, internet


async def a_link_local_name_server_finds_the_relay() -> None:
    async with two_homes(blocks_udp=True) as internet:
        home = internet.homes[0]
        home.router.run("ip address add fe80::53/64 dev lan nodad")
        home.computer.run("ip address add fe80::20/64 dev eth0 nodad")
        script = str(Path(__file__).with_name("name_server.py"))
        server = await End.start([*home.router.entry, sys.executable, script, RELAY_ADDRESS], {})
        await server.wait_for("ready")
        host = await home.start(PROGRAM, f"host --internet --relay https://{RELAY_NAME}", name_server="fe80::53%eth0")
        await host.wait_for("invite: ")
        await host.kill()
        await server.kill()
        assert not internet.strays, internet


async def on_one_network_the_invite_follows_the_address_and_both_families_are_answered() -> None:
    async with two_homes(blocks_udp=False) as internet:
        home = internet.homes[0]
        home.computer.run("ip link add name vboxnet0 type veth peer name guest0; ip link set guest0 up")
        home.computer.run("ip address add 192.168.56.1/24 dev vboxnet0; ip link set vboxnet0 up")
        host = await home.start(PROGRAM, "host --code sesame-opens --turns --limit 12")
        await host.wait_for("invite: 192.168.1.20:4242/")
        await host.wait_for("also at 192.168.56.1:4242")
        second = await home.start(PROGRAM, "host")
        await second.wait_for("another program has port 4242")
        await second.kill()
        moved = time.monotonic()
        home.move_computer("192.168.1.21")
        await host.wait_for("invite: 192.168.1.21:4242/", moved)
        # Its own resolver is out of reach, as everything is.
        await assert_fails(home, "join no-such-pc.invalid/sesame-opens", "no computer is known")
        await assert_one_result(host, await home.start(PROGRAM, "join <::1/sesame-opens>"))


async def main() -> None:
    for trial in (
        a_match_goes_direct_and_outlasts_a_new_address,
        without_udp_it_goes_through_the_relay_and_outlasts_a_killed_host,
        a_failure_to_get_in_names_its_cause,
        a_link_local_name_server_finds_the_relay,
        on_one_network_the_invite_follows_the_address_and_both_families_are_answered,
    ):
        await trial()
        print(f"{trial.__name__} ... ok", flush=True)


run_isolated(main)
