"""Without a graphics card, only what has changed is drawn. Xvfb has none."""

import time
from contextlib import closing
from pathlib import Path

import pytest
from desktop import Desktop, wait_for
from Xlib import X, display

PROTOCOL = 'name = "drawing"\n[[trials]]\nstart = "AAAA"\ngoal = "CCCC"\n'


def pixels_at_rest(desktop):
    """All but the bottom row, whose first pixel marks the frame."""
    width, height = desktop.size
    with closing(display.Display(desktop.env["DISPLAY"])) as server:
        seen = []

        def is_at_rest():
            time.sleep(0.7)
            seen.append(server.screen().root.get_image(0, 0, width, height - 1, X.ZPixmap, 0xFFFFFFFF).data)
            return len(seen) > 1 and seen[-1] == seen[-2]

        wait_for("the picture to come to rest", is_at_rest)
    return seen[-1]


@pytest.mark.parametrize("scale", ["1", "1.25"])
def test_after_many_moves_the_picture_is_that_of_a_whole_frame(tmp_path, scale):
    with Desktop(tmp_path, (1280, 750)) as desktop:
        desktop.env["WINIT_X11_SCALE_FACTOR"] = scale
        desktop.give(PROTOCOL)
        desktop.next_trial()
        at_start = pixels_at_rest(desktop)
        desktop.keys(*"1213")
        desktop.drag("BC AB CA CB")
        desktop.keys("1")
        desktop.until("lifted", 7)
        in_parts = pixels_at_rest(desktop)
        assert in_parts != at_start

        # Pausing hides the whole board. It also puts the disk back.
        desktop.keys("Escape")
        desktop.until("paused", 1)
        desktop.keys("Escape")
        desktop.until("resumed", 1)
        desktop.keys("1")
        desktop.until("lifted", 8)
        assert pixels_at_rest(desktop) == in_parts


def test_no_thread_wakes_while_the_participant_thinks(tmp_path):
    with Desktop(tmp_path) as desktop:
        desktop.give(PROTOCOL)
        desktop.next_trial()

        def switch_counts():
            statuses = Path(f"/proc/{desktop.app.pid}/task").glob("*/status")
            return [line for status in statuses for line in status.read_text().splitlines() if "ctxt" in line]

        def sleeps_for_two_seconds():
            before = switch_counts()
            time.sleep(2)
            return before and switch_counts() == before

        wait_for("every thread to stay asleep", sleeps_for_two_seconds, seconds=20)
