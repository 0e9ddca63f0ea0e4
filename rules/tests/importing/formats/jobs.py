"""Work for the subprocess, which imports this module and should find no test tools in it."""

import os
import time


def echo(data: bytes, progress=None) -> tuple[bytes, str]:
    print("Noise from a library")
    progress("Half way\nthere")
    return data, os.environ.get("ERRATA_SECRET_KEY", "")


def sleep() -> None:
    time.sleep(60)


def hoard() -> int:
    return len(bytearray(2**30))


def crash() -> str:
    os._exit(1)


def lie() -> int:
    return "many"
