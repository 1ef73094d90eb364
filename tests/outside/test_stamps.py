"""Where the real window's times come from. How exact they are is for the benchmarks."""

import itertools
import signal
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest
from desktop import HANOI, Desktop, wait_for

ONE_TRIAL = 'name = "stamps"\n[[trials]]\nstart = "AA"\ngoal = "CC"\ntime_limit_s = 5\n'


def is_listening(process):
    return any(name.read_text() == "input times\n" for name in Path(f"/proc/{process.pid}/task").glob("*/comm"))


@pytest.mark.parametrize("freeze", ["locked database", "stopped program"])
def test_a_freeze_moves_no_stamp_and_does_not_cost_a_solution(tmp_path, freeze):
    with Desktop(tmp_path) as desktop:
        desktop.give(ONE_TRIAL)
        desktop.next_trial()
        with closing(sqlite3.connect(tmp_path / "test.db")) as database:
            if freeze == "locked database":
                database.execute("BEGIN IMMEDIATE")
            else:
                desktop.app.send_signal(signal.SIGSTOP)
            desktop.run("xdotool", "key", "--delay", 200, *"121323")
            # The stopped program wakes only after its time limit.
            time.sleep(0.5 if freeze == "locked database" else 5)
            desktop.app.send_signal(signal.SIGCONT)
        desktop.until("session_ended", 1)
        moves = desktop.export("moves")
        trial = desktop.export("trials")[0]
    times = [float(row[column]) for row in moves for column in ("pickup_ms", "drop_ms")]
    assert (trial["end_reason"], {row["stamp_source"] for row in moves}) == ("solved", {"xinput2"})
    # Presses that were handled in one frame are still apart, as they were made.
    assert min(later - earlier for earlier, later in itertools.pairwise(times)) > 50
    assert float(trial["longest_frame_ms"]) > 500


def test_the_listener_runs_only_during_a_session(tmp_path):
    with Desktop(tmp_path) as desktop:
        desktop.open()
        assert not is_listening(desktop.app)
        desktop.app.terminate()
        desktop.app.wait()
        desktop.give(ONE_TRIAL)
        desktop.next_trial()
        assert is_listening(desktop.app)
        desktop.keys(*"121323")
        wait_for("the listener's end", lambda: not is_listening(desktop.app))


def test_keys_typed_into_another_window_are_not_moves_and_the_loss_of_focus_is_exported(tmp_path):
    with Desktop(tmp_path, (1920, 1080)) as desktop:
        desktop.give(ONE_TRIAL.replace("= 5", "= 60"), "--windowed")
        desktop.next_trial()
        desktop.spawn("xev", "-name", "other", stdout=subprocess.DEVNULL)
        other = desktop.run("xdotool", "search", "--sync", "--onlyvisible", "--name", "^other$")
        for window, keys in ((other, "1313"), (desktop.window, "121323")):
            desktop.run("xdotool", "windowactivate", "--sync", window)
            time.sleep(1)
            desktop.keys(*keys)
        desktop.until("session_ended", 1)
        moves = desktop.export("moves")
        trial = desktop.export("trials")[0]
    assert (len(moves), trial["solved_optimally"], trial["focus_losses"]) == (3, "1", "1")
    assert all(float(row["pickup_lag_ms"]) < 1000 for row in moves)


def start_compositor(desktop):
    """Opens Weston in a window of the X11 desktop, and gives it the keyboard and the pointer."""
    desktop.env["XDG_RUNTIME_DIR"] = str(desktop.folder)
    options = ["--backend=x11-backend.so", "--use-pixman", "--socket=nested", "--width=1000", "--height=560"]
    outside_its_window = (1020, 595)
    desktop.run("xdotool", "mousemove", *outside_its_window)
    desktop.spawn("weston", "--no-config", *options, stderr=subprocess.DEVNULL)
    # Weston opens its socket only once its window is up.
    wait_for("the compositor", (desktop.folder / "nested").exists)
    desktop.window = desktop.run("xdotool", "search", "--onlyvisible", "--class", "Weston")
    desktop.run("xdotool", "windowfocus", "--sync", desktop.window)


def test_under_wayland_the_compositors_events_are_the_source(tmp_path):
    with Desktop(tmp_path, window_manager=False) as desktop:
        start_compositor(desktop)
        (tmp_path / "protocol.toml").write_text(ONE_TRIAL.replace("= 5", "= 60"))
        run = ["run", "--db", "test.db", "--participant", "P1", "--protocol", "protocol.toml"]
        app = desktop.spawn("env", "-u", "DISPLAY", "WAYLAND_DISPLAY=nested", *HANOI, *run)
        desktop.until("display", 1)
        desktop.next_trial()
        desktop.keys(*"12")
        desktop.until("attempted", 1)
        # Weston takes the pointer's place from its entry, and passes it on with the next movement.
        desktop.run("xdotool", *desktop.over("B"))
        desktop.click("A")
        desktop.until("lifted", 2)
        desktop.click("C")
        desktop.drag("BC")
        desktop.until("session_ended", 1)
        wait_for("the listener's end", lambda: not is_listening(app))
        assert app.poll() is None
        assert [row["stamp_source"] for row in desktop.export("moves")] == ["wayland"] * 3


def test_the_doctor_reports_on_the_window_and_the_disk(tmp_path):
    with Desktop(tmp_path) as desktop:
        report = desktop.run(*HANOI, "doctor", "--db", "test.db")
    facts = dict(line.split(": ", 1) for line in report.splitlines() if ": " in line and line[0] != " ")
    assert list(facts) == ["Renderer", "Frame times", "Stamp source", "Disk sync"]
    assert "OpenGL" in facts["Renderer"] and facts["Stamp source"] == "xinput2"
    assert not (tmp_path / "test.db").exists()
