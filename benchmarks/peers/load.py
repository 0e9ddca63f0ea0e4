"""As many requests as a server will take. It shares the server's cores, so it does very little."""

import asyncio
import re
import time
from collections.abc import Iterator, Sequence
from itertools import cycle

from benchmarks.sites import LOOPBACK

CONNECTIONS = 16
_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


def requests_per_second(port: int, paths: Sequence[str], seconds: float) -> float:
    form = f"GET %s HTTP/1.1\r\nHost: {LOOPBACK}\r\nAccept-Encoding: gzip\r\n\r\n"
    requests = cycle([(form % path).encode() for path in paths])
    start = time.perf_counter()

    async def crowd() -> list[int]:
        askers = (_ask(port, requests, start + seconds) for _ in range(CONNECTIONS))
        return await asyncio.gather(*askers)

    return sum(asyncio.run(crowd())) / (time.perf_counter() - start)


async def _ask(port: int, requests: Iterator[bytes], until: float) -> int:
    reader, writer = await asyncio.open_connection(LOOPBACK, port)
    count = 0
    while time.perf_counter() < until:
        writer.write(next(requests))
        head = await reader.readuntil(b"\r\n\r\n")
        if not head.startswith(b"HTTP/1.1 200") or not (length := _LENGTH.search(head)):
            raise SystemExit(f"Under load, a server answered:\n{head.decode()}")
        await reader.readexactly(int(length[1]))
        count += 1
    writer.close()
    return count
