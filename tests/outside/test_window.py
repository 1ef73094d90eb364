"""Sessions given in the real window, with the exported rows asserted."""

import signal
import time
import wave

import pytest
from desktop import HANOI, Desktop, wait_for

THREE_WAYS = """
name = "three-ways"
[defaults]
start = "AA"
goal = "CC"
[[trials]]
[[trials]]
[[trials]]
[[trials]]
time_limit_s = 1.5
"""


def cells(rows, *names):
    return [" ".join(row[name] for name in names) for row in rows]


@pytest.mark.parametrize(
    ("size", "window_manager", "flags"), [((1024, 600), False, ["--windowed"]), ((1920, 1080), True, [])]
)
def test_mouse_drag_keys_a_refusal_and_a_time_out(tmp_path, size, window_manager, flags):
    with Desktop(tmp_path, size, window_manager) as desktop:
        desktop.give(THREE_WAYS, "--visit", "pre", *flags)
        desktop.next_trial()
        desktop.click("AB AB AC BC")
        desktop.until("trial_ended", 1)
        desktop.next_trial()
        desktop.drag("AC CB AC BC")
        desktop.until("trial_ended", 2)
        desktop.next_trial()
        desktop.keys(*"3121323")
        desktop.until("trial_ended", 3)
        desktop.next_trial()
        desktop.until("session_ended", 1)
        moves, trials, sessions = (desktop.export(table) for table in ("moves", "trials", "sessions"))

    assert cells(moves, "trial", "from", "to", "outcome", "quality", "input_device") == [
        "1 A B legal optimal mouse",
        "1 A B larger_on_smaller  mouse",
        "1 A C legal optimal mouse",
        "1 B C legal optimal mouse",
        "2 A C legal sideways mouse",
        "2 C B legal optimal mouse",
        "2 A C legal optimal mouse",
        "2 B C legal optimal mouse",
        "3 C  empty_peg  keyboard",
        "3 A B legal optimal keyboard",
        "3 A C legal optimal keyboard",
        "3 B C legal optimal keyboard",
    ]
    assert cells(trials, "end_reason", "moves", "excess_moves", "rule_violations", "slips") == [
        "solved 3 0 1 0",
        "solved 4 1 0 0",
        "solved 3 0 0 1",
        "time_limit 0  0 0",
    ]
    assert trials[3]["total_ms"] == "1500.000"
    assert all(0 < float(row["pickup_ms"]) <= float(row["drop_ms"]) for row in moves)
    assert cells(sessions, "participant", "visit", "status", "efficiency_score") == ["007 pre completed 68.75"]
    assert cells(sessions, "window_width_px", "window_height_px") == [f"{size[0]} {size[1]}"]


def test_a_killed_session_keeps_its_attempts_and_a_second_run_keeps_the_first(tmp_path):
    with Desktop(tmp_path) as desktop:
        for run in (1, 2):
            desktop.give(THREE_WAYS)
            desktop.next_trial()
            desktop.keys(*"1212")
            desktop.until("attempted", 2 * run)
            assert cells(desktop.export("sessions"), "status") == ["interrupted"] * (run - 1) + ["running"]
            desktop.app.kill()
            desktop.app.wait()
        assert cells(desktop.export("moves"), "outcome") == ["legal", "larger_on_smaller"] * 2
        assert cells(desktop.export("trials"), "end_reason") == ["interrupted"] * 2


def test_text_typed_while_the_window_is_frozen_comes_before_the_click_that_follows(tmp_path):
    with Desktop(tmp_path) as desktop:
        desktop.open("--windowed")
        desktop.run("wmctrl", "-ir", desktop.window, "-b", "add,maximized_vert,maximized_horz")
        time.sleep(2)
        desktop.keys("P", "1")
        desktop.run("xdotool", *desktop.pointer(0.91, 0.94))
        time.sleep(1)
        desktop.app.send_signal(signal.SIGSTOP)
        desktop.keys("2")
        desktop.run("xdotool", "click", 1)
        desktop.app.send_signal(signal.SIGCONT)
        desktop.until("planned", 1)
        assert cells(desktop.export("sessions"), "participant") == ["P12"]


def test_neither_the_close_button_nor_the_quit_key_ends_a_session(tmp_path):
    with Desktop(tmp_path) as desktop:
        desktop.give(THREE_WAYS, "--windowed")
        desktop.next_trial()
        desktop.keys("ctrl+q")
        desktop.run("wmctrl", "-c", "Hanoi Lab")
        desktop.until("paused", 1)
        time.sleep(0.5)
        assert desktop.app.poll() is None
        # The reason's field has the focus, and ending is the last button of both dialogs.
        for keys in (["ctrl+shift+e"], ["x", "shift+Tab", "Return"], ["Tab", "Tab", "Return"]):
            desktop.run("xdotool", "key", "--delay", 300, *keys)
            time.sleep(0.5)
        assert desktop.app.wait(30) == 0
        assert cells(desktop.export("sessions"), "status", "complete") == ["aborted 0"]


VARIANTS = """
name = "variants"
[[trials]]
start = "AAA"
goal = "colours-apart"
pegs = 5
[[trials]]
start = "AA"
goal = "BB"
routes = "cyclic"
[[trials]]
start = "AA"
goal = "CC"
rules = "fibonacci"
[[trials]]
start = "A"
goal = "C"
costs = "AC=5"
"""


def test_pentad_cyclic_fibonacci_and_weighted_trials(tmp_path):
    with Desktop(tmp_path) as desktop:
        desktop.give(VARIANTS)
        for number, (moves, pegs) in enumerate(
            [("AB AD AE BC CE", 5), ("AC AB BC AB CA AB", 3), ("AB AC", 3), ("AC", 3)]
        ):
            desktop.next_trial()
            desktop.click(moves, pegs)
            desktop.until("trial_ended", number + 1)
        trials = desktop.export("trials")
        moves = desktop.export("moves")
        picture = tmp_path / "path.svg"
        desktop.run(
            *HANOI, "graph", "--db", "test.db", "--session", trials[0]["session_id"], "--trial", 1, "--out", picture
        )

    assert cells(trials, "end_reason", "moves", "optimal_moves", "efficiency", "rule_violations", "excess_cost") == [
        "solved 5 4 0.8 0 ",
        "solved 5 5 1.0 1 ",
        "solved 2 2 1.0 0 ",
        "solved 1   0 3",
    ]
    assert moves[5]["outcome"] == "forbidden_route"
    assert cells(moves[11:13], "disk", "second_disk", "state_after") == ["1  BA", "2 1 CC"]
    assert "Participant's path (5)" in picture.read_text()


def test_a_baseline_repeats_the_participants_moves_and_the_difference_is_exported(tmp_path):
    protocol = """
name = "thinking"
trials = [
    { id = "own", start = "AA", goal = "CC" },
    { kind = "baseline", replay = "own" },
    { kind = "reaction", signals = 2, wait_min_s = 0.5, wait_max_s = 1, lapse_s = 30 },
]
"""
    with Desktop(tmp_path) as desktop:
        desktop.give(protocol)
        desktop.next_trial()
        for move in ("AC", "CB", "AC", "BC"):
            time.sleep(1)
            desktop.click(move)
        desktop.until("trial_ended", 1)
        desktop.next_trial()
        # The shortest way is refused, since it is not the one that was taken.
        desktop.keys(*"12" + "13" + "32" + "13" + "23")
        desktop.until("trial_ended", 2)
        desktop.keys("space")
        for count in (1, 2):
            desktop.until("signal_shown", count)
            time.sleep(0.3)
            desktop.click("B")
        desktop.until("session_ended", 1)
        own, baseline = desktop.export("trials")
        assert [baseline[name] for name in ("kind", "moves", "rule_violations")] == ["baseline", "4", "1"]
        assert own["baseline_total_ms"] == baseline["total_ms"]
        assert float(own["thinking_ms"]) == round(float(own["total_ms"]) - float(baseline["total_ms"]), 3) > 0
        times = [float(row["reaction_ms"]) for row in desktop.export("reactions")]
        [session] = desktop.export("sessions")
        assert min(times) > 300 and abs(float(session["reaction_median_ms"]) - sum(times) / 2) < 0.001


@pytest.mark.linux_only
def test_a_recording_goes_to_the_systems_player_and_plays_again_on_request(tmp_path):
    with wave.open(str(tmp_path / "rules-de.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
    (tmp_path / "pw-play").write_text(f'#!/bin/sh\necho "$1" >> "{tmp_path}/played"\n')
    (tmp_path / "pw-play").chmod(0o700)

    def played():
        return (tmp_path / "played").read_text().splitlines() if (tmp_path / "played").exists() else []

    with Desktop(tmp_path) as desktop:
        desktop.env["PATH"] = f"{tmp_path}:{desktop.env['PATH']}"
        protocol = 'name = "x"\nrecording = "rules-{language}.wav"\ntrials = [{ start = "A", goal = "C" }]'
        desktop.give(protocol, "--language", "de")
        for screen in (1, 2, 3):
            desktop.until("taught", screen)
            desktop.keys("space")
        wait_for("the recording", played)
        desktop.keys("0")
        assert wait_for("it again", lambda: played()[1:]) == [str(tmp_path / "rules-de.wav")]


@pytest.mark.linux_only
def test_on_a_screen_with_another_scale_the_board_fills_the_window_and_the_scale_is_exported(tmp_path):
    with Desktop(tmp_path, (1920, 1080)) as desktop:
        desktop.env["WINIT_X11_SCALE_FACTOR"] = "1.5"
        desktop.give(THREE_WAYS)
        desktop.next_trial()
        desktop.click("AB AC BC")
        desktop.until("trial_ended", 1)
        assert cells(desktop.export("trials"), "end_reason") == ["solved"]
        (session,) = desktop.export("sessions")
    assert (session["window_width_px"], float(session["window_scale"])) == ("1920", 1.5)
