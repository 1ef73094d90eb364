"""Markers from the real window, read from a pseudo-terminal and by pylsl. Nothing leaves this machine."""

import os
import pty
import re
import select
import subprocess
from pathlib import Path

import pytest
from desktop import HANOI, Desktop, wait_for
from Xlib import X, display

PROTOCOL = 'name = "markers"\n[[trials]]\nstart = "AA"\ngoal = "CC"\n'
LOOPBACK_ONLY = """
[ports]
IPv6 = disable
[multicast]
ResolveScope = machine
ListenAddress = 127.0.0.1
MachineAddresses = {127.0.0.1}
[lab]
KnownPeers = {127.0.0.1}
SessionID = hanoi-test-%d
"""
# A move, a violation, a press on an empty peg, and the two moves that solve it.
KEYS = "12" + "12" + "3" + "13" + "23"
MARKERS = ["onset", "pickup", "drop", "pickup", "violation", "slip", "pickup", "drop", "pickup", "drop", "trial_end"]
CODES = {"onset": 1, "pickup": 2, "drop": 4, "violation": 8, "trial_end": 16, "slip": 32}


def read_bytes(port, count):
    found = b""
    while len(found) < count and select.select([port], [], [], 30)[0]:
        found += os.read(port, 100)
    return list(found)


def local_addresses(pid):
    """The address of each of a process's network sockets, in the kernel's hexadecimal."""
    inodes = {os.readlink(link) for link in Path(f"/proc/{pid}/fd").iterdir()}
    for table in Path(f"/proc/{pid}/net").glob("[tu][cd]p*"):
        for cells in map(str.split, table.read_text().splitlines()[1:]):
            if f"socket:[{cells[9]}]" in inodes:
                yield cells[1].split(":")[0]


def corner_pixel(desktop):
    server = display.Display(desktop.env["DISPLAY"])
    pixel = server.screen().root.get_image(5, desktop.size[1] - 5, 1, 1, X.ZPixmap, 0xFFFFFF).data[:3]
    server.close()
    return pixel


@pytest.mark.parametrize("reset", [False, True])
def test_each_marker_is_one_byte_on_the_serial_port(tmp_path, reset):
    box, port = pty.openpty()
    with Desktop(tmp_path) as desktop:
        desktop.give(PROTOCOL, "--serial", os.ttyname(port), "--photodiode", "bottom-left", *["--serial-reset"] * reset)
        wait_for("a dark patch", lambda: corner_pixel(desktop) == b"\0\0\0")
        desktop.next_trial()
        wait_for("a lit patch", lambda: corner_pixel(desktop) == b"\xff\xff\xff")
        desktop.keys(*KEYS)
        wanted = [byte for name in MARKERS for byte in [CODES[name], 0][: 1 + reset]]
        assert read_bytes(box, len(wanted)) == wanted
        wait_for("a dark patch", lambda: corner_pixel(desktop) == b"\0\0\0")


def test_a_repeated_marker_has_a_zero_before_it_for_boxes_that_hold_their_lines(tmp_path):
    box, port = pty.openpty()
    with Desktop(tmp_path) as desktop:
        desktop.give(PROTOCOL, "--serial", os.ttyname(port))
        desktop.next_trial()
        desktop.keys(*"33")
        assert read_bytes(box, 4) == [CODES["onset"], CODES["slip"], 0, CODES["slip"]]


def test_a_box_that_is_unplugged_is_logged_and_the_trial_goes_on(tmp_path):
    box, port = pty.openpty()
    with Desktop(tmp_path) as desktop:
        desktop.give(PROTOCOL, "--serial", os.ttyname(port))
        desktop.next_trial()
        assert read_bytes(box, 1) == [CODES["onset"]]
        os.close(box)
        desktop.keys(*KEYS)
        desktop.until("session_ended", 1)
        desktop.until("markers_failed", 1)
        [session] = desktop.export("sessions")
        assert [session[name] for name in ("marker_failures", "problems_solved", "total_moves")] == ["1", "1", "3"]


def test_a_missing_box_is_reported_before_the_session(tmp_path):
    command = [*HANOI, "run", "--db", "test.db", "--participant", "P1", "--serial", str(tmp_path / "ttyUSB9")]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False, timeout=60)
    assert done.returncode == 1 and "ttyUSB9: the trigger box cannot be opened" in done.stderr


def test_pylsl_receives_each_marker_with_the_time_that_was_logged(tmp_path, monkeypatch):
    (tmp_path / "lsl_api.cfg").write_text(LOOPBACK_ONLY % os.getpid())
    monkeypatch.setenv("LSLAPICFG", str(tmp_path / "lsl_api.cfg"))
    import pylsl

    with Desktop(tmp_path) as desktop:
        desktop.give(PROTOCOL, "--lsl")
        [stream] = pylsl.resolve_byprop("name", "HanoiLab", timeout=30)
        inlet = pylsl.StreamInlet(stream, recover=False)
        inlet.open_stream(timeout=30)
        assert re.fullmatch("hanoi-lab-[0-9a-f]{12}", stream.source_id())
        assert abs(inlet.time_correction(timeout=30)) < 0.05
        assert set(local_addresses(desktop.app.pid)) == {"0100007F"}
        desktop.next_trial()
        desktop.keys(*KEYS)
        received = [inlet.pull_sample(timeout=30) for _ in MARKERS]
        desktop.until("session_ended", 1)
        assert (stream.type(), [sample[0] for sample, _ in received]) == ("Markers", MARKERS)
        since_onset_ms = [
            1000 * (at - received[0][1]) for [name], at in received if name in ("drop", "violation", "slip")
        ]
        assert since_onset_ms == pytest.approx([float(move["drop_ms"]) for move in desktop.export("moves")], abs=20)
