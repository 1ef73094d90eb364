"""The page as a participant uses it: their hands, their device, and their link."""

import re
import sqlite3
import struct
import time
import wave
import zlib
from contextlib import closing

import pytest
from browser import PHONE, Device
from desktop import read_rows, wait_for

HEAD = 'name = "test"\nteaching = false\n'
THREE_DISKS = '[[trials]]\nstart = "AAA"\ngoal = "CCC"\n'
ONE_DISK = '[[trials]]\nstart = "A"\ngoal = "C"\n'
SOLUTION = "AC AB CB AC BA BC AC"
STUDY = """
name = "sleep"
information = "<img src=x onerror=alert(1)> We record your moves."
finish_url = "{finish_url}"
[[visits]]
name = "day1"
protocol = "protocol.toml"
day = 0
[[visits]]
name = "day2"
protocol = "protocol.toml"
day = 1
"""


def in_trial(chromium, server, trials=THREE_DISKS, *flags, size=PHONE, **options):
    device = Device(chromium, size, **options).open(server.invite(HEAD + trials, *flags))
    device.go_on_to()
    return device


def test_taps_drags_and_keys_are_stored_with_their_device_and_the_session_with_how_it_was_given(chromium, server):
    with in_trial(chromium, server) as device:
        device.tap("B AA AC AC")
        device.drag(device.over("A"), device.over("B"))
        device.drag(device.over("C"), (180, 40))
        device.keys("_ 32 13")
        device.tap("BA BC AC")
        device.sees("everything is saved")
    moves = [(row["from"] + row["to"], row["outcome"], row["input_device"]) for row in server.export("moves")]
    assert moves[:8] == [
        ("B", "empty_peg", "touch"),
        ("AA", "put_back", "touch"),
        ("AC", "legal", "touch"),
        ("AC", "larger_on_smaller", "touch"),
        ("AB", "legal", "touch"),
        ("C", "put_back", "touch"),
        ("CB", "legal", "keyboard"),
        ("AC", "legal", "keyboard"),
    ]
    assert {row["stamp_source"] for row in server.export("moves")} == {"browser"}
    [session] = server.export("sessions")
    columns = "status delivery device_kind browser window_width_px window_height_px page_loads presses_refused"
    assert [session[name] for name in columns.split()] == [
        "completed",
        "home",
        "phone",
        "chromium",
        "360",
        "640",
        "1",
        "0",
    ]
    assert float(session["clock_resolution_ms"]) == pytest.approx(0.1, abs=0.02)


def test_a_mouse_plays_too_and_its_computer_is_not_taken_for_a_tablet(chromium, server):
    with in_trial(chromium, server, ONE_DISK, size=(1200, 720), is_touch=False) as device:
        mouse = device.page.mouse
        mouse.move(*device.over("A"))
        mouse.down()
        mouse.move(*device.over("B"), steps=3)
        mouse.up()
        mouse.click(*device.over("B"))
        mouse.click(*device.over("C"))
        device.sees("Thank you")
    assert server.attempts() == [("AB", "legal"), ("BC", "legal")]
    assert server.export("sessions")[0]["device_kind"] == "computer"


def test_a_wobble_across_a_boundary_is_no_move_and_neither_is_a_palm(chromium, server):
    with in_trial(chromium, server) as device:
        device.drag((114, 500), (126, 500))
        assert device.is_holding()
        device.tap("C")
        device.touch("Start", device.over("A"), device.over("B"))
        device.touch("End")
        assert device.stacks() == [[3, 2], [], [1]]
        assert not device.is_holding()
        server.until("ignored")
    assert server.attempts() == [("AC", "legal"), ("A", "unfinished")]


def test_the_tremor_filter_ignores_a_repeated_tap_and_the_protocol_can_refuse_a_device(chromium, server):
    with in_trial(chromium, server, THREE_DISKS + 'input = "touch"\n', "--tremor", 3000) as device:
        device.tap("AA C")
        device.keys("1")
        server.until("ignored", 2)
    assert server.attempts() == [("AC", "legal")]
    assert [event["detail"]["why"] for event in server.log("ignored")] == ["tremor", "other_device"]


def test_a_slow_network_and_a_busy_page_enter_no_duration(chromium, server):
    with in_trial(chromium, server, ONE_DISK) as device:
        conditions = {"offline": False, "latency": 700, "downloadThroughput": -1, "uploadThroughput": -1}
        device.devtools.send("Network.enable")
        device.devtools.send("Network.emulateNetworkConditions", conditions)
        time.sleep(0.6)
        now = time.time()
        # Both reach the page at once, but were made a quarter of a second apart.
        for key, made_at in (("1", now - 0.5), ("3", now - 0.25)):
            device.devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "timestamp": made_at})
        device.sees("Thank you")
    assert float(server.export("moves")[0]["carry_ms"]) == pytest.approx(250, abs=20)


def test_the_time_limit_ends_a_trial_at_its_deadline_without_a_connection(chromium, server):
    with in_trial(chromium, server, THREE_DISKS + "time_limit_s = 3\n" + ONE_DISK) as device:
        server.until("trial_started")
        device.context.set_offline(True)
        device.tap("AC")
        device.touch("Start", device.over("A"))
        device.touch("End")
        device.touch("Start", device.over("B"))
        device.sees("There is no connection")
        device.touch("End")
        assert not device.has(".peg")
        device.context.set_offline(False)
        device.sees("Time is up")
    [trial] = server.export("trials")
    assert (trial["end_reason"], trial["total_ms"], trial["moves"]) == ("time_limit", "3000.000", "2")


def test_a_hidden_page_stops_the_clock_hides_the_board_and_is_logged(chromium, server):
    with in_trial(chromium, server) as device:
        device.tap("AC")
        device.set_hidden(True)
        time.sleep(1)
        device.set_hidden(False)
        assert not device.has(".peg")
        device.go_on_to()
        device.tap(SOLUTION[2:])
        device.sees("Thank you")
    [trial] = server.export("trials")
    assert (trial["moves"], trial["focus_losses"]) == ("7", "1")
    assert float(trial["paused_ms"]) >= 1000


def test_turning_the_device_keeps_the_board_with_or_without_a_connection(chromium, server):
    with in_trial(chromium, server) as device:
        for size, is_offline, moves in ((PHONE[::-1], False, "AC A"), (PHONE, True, "B CB")):
            device.context.set_offline(is_offline)
            device.tap(moves)
            stacks = device.stacks()
            device.page.set_viewport_size({"width": size[0], "height": size[1]})
            time.sleep(0.5)
            assert device.stacks() == stacks
            box = device.page.locator(".board svg").bounding_box()
            assert (box["width"], box["y"] + box["height"]) == pytest.approx(size, abs=1)
        device.context.set_offline(False)
        device.tap("AC BA BC AC")
        device.sees("Thank you")
    assert server.attempts() == [(move, "legal") for move in SOLUTION.split()]


def test_nothing_scrolls_zooms_or_is_selected_in_a_trial(chromium, server):
    with in_trial(chromium, server) as device:
        for gesture, options in (
            ("Pinch", {"scaleFactor": 2}),
            ("Scroll", {"yDistance": -80}),
            ("Tap", {"duration": 900}),
        ):
            place = {"x": 180, "y": 100, "gestureSourceType": "touch"}
            device.devtools.send(f"Input.synthesize{gesture}Gesture", place | options)
        device.page.get_by_text("Goal").dblclick()
        assert device.page.evaluate("[visualViewport.scale, scrollY, String(getSelection())]") == [1, 0, ""]


def test_a_zoom_that_was_used_for_reading_is_undone_for_the_trial(chromium, server):
    with Device(chromium, PHONE).open(server.invite(HEAD + ONE_DISK)) as device:
        device.devtools.send("Emulation.setPageScaleFactor", {"pageScaleFactor": 2})
        assert device.page.evaluate("visualViewport.scale") == 2
        device.go_on_to()
        assert device.page.evaluate("visualViewport.scale") == 1


def test_a_second_press_on_a_slow_network_skips_no_screen(chromium, server):
    with Device(chromium, PHONE).open(server.invite('name = "taught"\n' + ONE_DISK)) as device:
        device.go_on_to(".film")
        held_back = []
        device.page.route("**/sync", lambda route: held_back.append(route))
        device.keys("_")
        device.page.set_viewport_size({"width": 360, "height": 600})
        for count in (1, 2):
            wait_for("a request", lambda count=count: device.page.wait_for_timeout(20) or len(held_back) == count)
            device.keys("_")
            held_back[-1].continue_()
        device.page.unroute_all(behavior="ignoreErrors")
        device.sees("one disk at a time")
    assert len(server.log("taught")) == 2


def test_presses_outlast_a_server_that_was_started_on_the_wrong_database(chromium, server):
    with in_trial(chromium, server) as device:
        server.until("trial_started")
        server.kill()
        device.tap("AC AB")
        server.start("other.db")
        device.sees("This link does not work")
        server.kill()
        server.start()
        device.open(device.page.url).go_on_to()
        assert device.stacks() == [[3], [2], [1]]


def test_a_screen_reader_can_read_the_goal_and_move_the_pieces(chromium, server):
    with in_trial(chromium, server, ONE_DISK) as device:
        goal = "Peg 1: empty. Peg 2: empty. Peg 3, from the bottom: 1"
        assert device.page.get_by_role("img", name=goal).count() == 1
        for name in ("Peg 1, from the bottom: 1", "Peg 3: empty"):
            device.page.get_by_role("button", name=name).dispatch_event("click")
        device.sees("Thank you")


def test_one_link_plays_on_one_device_at_a_time_and_moves_on_when_the_first_is_closed(chromium, server):
    link = server.invite(HEAD + THREE_DISKS)
    with Device(chromium, PHONE) as first, Device(chromium) as second:
        first.open(link).go_on_to()
        first.tap("AC AB")
        second.open(link).sees("open somewhere else")
        second.keys("__")
        first.tap("CB")
        first.page.goto("about:blank")
        second.sees("You can go on here")
        second.go_on_to()
        assert second.stacks() == [[3], [2, 1], []]
        first.open(link).sees("open somewhere else")
        second.tap("AC BA BC AC")
        second.sees("Thank you")
        first.sees("no more sessions")
    [session] = server.export("sessions")
    assert (session["device_kind"], session["page_loads"], session["problems_solved_optimally"]) == ("mixed", "2", "1")


def test_a_puzzle_too_large_for_one_table_pauses_at_the_tables_edge_until_it_gets_more(chromium, server):
    large = '[[trials]]\nstart = "AAAAAA"\ngoal = "FFFFFF"\npegs = 6\n'
    moves = re.findall(r"from (\w) to (\w)", server.hanoi("solve", "--disks", 6, "--pegs", 6))
    with in_trial(chromium, server, large) as device:
        device.context.set_offline(True)
        for source, target in moves:
            device.tap(source, pegs=6)
            while not device.has(".peg"):
                if not server.log("paused"):
                    device.sees("There is no connection")
                    device.context.set_offline(False)
                    server.until("paused")
                device.go_on_to()
                device.tap(source, pegs=6)
            device.tap(target, pegs=6)
        device.sees("Thank you")
    assert server.log("paused")
    assert server.attempts() == [(source + target, "legal") for source, target in moves]


def test_a_reaction_block_runs_without_a_connection(chromium, server):
    block = '[[trials]]\nkind = "reaction"\nsignals = 3\nwait_min_s = 1\nwait_max_s = 1\nlapse_s = 1.5\n'
    with Device(chromium).open(server.invite(HEAD + block)) as device:
        device.go_on_to(".reaction")
        device.context.set_offline(True)
        time.sleep(0.35)
        device.tap("B")
        device.page.wait_for_selector(".signal")
        device.until_painted()
        device.tap("B")
        device.sees("There is no connection")
        device.context.set_offline(False)
        device.sees("Thank you")
    responses = [(row["response"], row["reaction_ms"] != "") for row in server.export("reactions")]
    assert responses == [("anticipation", False), ("valid", True), ("lapse", False)]


def write_png(path, colour):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 4, 4, 8, 2, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress((b"\0" + bytes(colour) * 4) * 4))
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b""))


def test_the_page_is_small_asks_nobody_else_names_nobody_and_has_the_protocols_own_media(chromium, server):
    write_png(server.folder / "cat.png", (200, 0, 0))
    with wave.open(str(server.folder / "hello.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(1600))
    own = 'name = "secret-arm"\npictures = ["cat.png"]\nrecording = "hello.wav"\ninstructions = "<b>Go</b> {x}"\n'
    link = server.invite(own + ONE_DISK, "--visit", "secret-visit", "--group", "secret-group", code="secret-code")
    with Device(chromium) as device:
        responses = []
        device.page.on("response", lambda response: response.url.startswith("blob:") or responses.append(response))
        device.open(link).go_on_to(".with-body .film")
        device.sees("<b>Go</b> {x}")
        server.until("recording")
        device.go_on_to()
        assert device.page.locator(".piece image").count() == 1
        device.tap("AC")
        device.sees("Thank you")
        assert all(response.ok and response.url.startswith(server.url + "/t/") for response in responses)
        types = [response.headers["content-type"] for response in responses if "/media/" in response.url]
        bodies = [response.body() for response in responses if "/media/" not in response.url]
    assert set(types) == {"audio/wav", "image/png"}
    assert sum(map(len, bodies)) < 300_000
    assert not [body for body in bodies if b"secret-" in body or str(server.folder).encode() in body]
    assert [event["detail"] for event in server.log("recording")] == [{"played": True}]


def test_a_study_at_home_asks_for_consent_once_sends_people_on_and_says_when_the_next_visit_is(chromium, server):
    (server.folder / "protocol.toml").write_text(HEAD + ONE_DISK)
    (server.folder / "study.toml").write_text(STUDY.format(finish_url=server.url + "/?thanks"))
    (server.folder / "roster.csv").write_text("participant\nP1\nP2\n")
    server.hanoi("study", "load", "study.toml")
    server.hanoi("import", "participants", "roster.csv", "--study", "sleep")
    server.hanoi("invite", "--study", "sleep", "--url", server.url, "--out", "links.csv")
    link = read_rows(server.folder / "links.csv")[0]["link"]
    with Device(chromium, PHONE).open(link) as device:
        device.sees("<img src=x onerror=alert(1)> We record your moves.")
        device.keys("__")
        assert server.log() == []
        device.press("I agree")
        device.go_on_to()
        device.tap("AC")
        device.press("Continue")
        wait_for("the study's own address", lambda: device.page.wait_for_timeout(20) or "thanks" in device.page.url)
        device.open(link).sees(re.compile(r"Your next session opens: \w+day"))

        with closing(sqlite3.connect(server.database)) as database, database:
            database.execute("UPDATE sessions SET started_at = '2020-01-01T09:00:00+00:00'")
        device.open(link).go_on_to()
        device.tap("AC")
        device.sees("Thank you")
        device.open(link).sees("no more sessions")
        server.hanoi("invite", "--study", "sleep", "--participant", "P1", "--withdraw")
        device.open(link).sees("This link does not work")
    sessions = server.export("sessions")
    assert [(row["visit"], len(row["consent_sha256"])) for row in sessions] == [("day1", 64), ("day2", 64)]
