"""A name server that gives one IPv4 address for every name. It says "ready" once it listens.

Usage: name_server.py ADDRESS
"""

import socket
import struct
import sys

HEADER_BYTES = 12
TYPE_A = b"\0\1"
# A pointer to the question's name, the type A, the class IN, a minute to live, and the length of an address.
RECORD = struct.pack("!HHHIH", 0xC000 | HEADER_BYTES, 1, 1, 60, 4)


def answer(query: bytes, address: str) -> bytes:
    question = query[HEADER_BYTES : query.index(0, HEADER_BYTES) + 5]
    records = [RECORD + socket.inet_aton(address)] if question[-4:-2] == TYPE_A else []
    return b"".join([query[:2], struct.pack("!5H", 0x8180, 1, len(records), 0, 0), question, *records])


with socket.socket(socket.AF_INET6, socket.SOCK_DGRAM) as server:
    server.bind(("::", 53))
    print("ready", file=sys.stderr, flush=True)
    while True:
        packet, asker = server.recvfrom(512)
        server.sendto(answer(packet, sys.argv[1]), asker)
