"""Draws nothing, and only prints the time in ms at which each key press reaches it.

Its error is that of the benchmark itself, which no program can get below.
"""

import select
import sys
import time

from Xlib import X, display


def main(press_count: int) -> None:
    server = display.Display()
    server.screen().root.grab_keyboard(False, X.GrabModeAsync, X.GrabModeAsync, X.CurrentTime)
    print("ready", flush=True)
    times_ms: list[float] = []
    socket = server.fileno()
    while len(times_ms) < press_count:
        select.select([socket], [], [])
        arrival_s = time.monotonic()
        while server.pending_events():
            if server.next_event().type == X.KeyPress:
                times_ms.append(1000 * arrival_s)
    print(*times_ms, flush=True)


main(int(sys.argv[1]))
