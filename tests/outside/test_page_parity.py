"""The same keys, through the real window and the real page, give the same events and the same scores."""

import re
import subprocess
import time

import pytest
from browser import Device, read_log
from desktop import HANOI, ROOT, Desktop, read_rows, wait_for

PROTOCOLS = sorted(path.stem for path in (ROOT / "protocols").glob("*.toml"))
# These describe the computer, and not what the participant did.
CONDITIONS = {"display", "focus", "long_frame", "stalled", "page_loaded"}
OF_THE_DOOR = re.compile(
    r"session_id|started_at|seed|window_.*|delivery|device_kind|browser|page_loads|presses_refused|stamp_source"
    r"|focus_losses|.*_ms|ms_per_.*"
    # These scores are made of times.
    r"|planning_share|.*reaction.*|speed_bonus.*|lapses"
)


def played(log):
    events = []
    for event in log:
        if event["kind"] not in CONDITIONS:
            detail = None if event["kind"] in ("planned", "reacted") else event["detail"]
            events.append([event[name] for name in ("kind", "from_peg", "to_peg", "outcome", "device")] + [detail])
    return events


def solution(problem):
    flags = []
    for name, value in problem.items():
        if value not in ("", "classic"):
            flags += [f"--{name}", str(value)]
    printed = subprocess.run([*HANOI, "solve", *flags], capture_output=True, text=True, check=True).stdout
    return [f"{ord(source) - 64}{ord(target) - 64}" for source, target in re.findall(r"from (\w) to (\w)", printed)]


def is_refused_twice(entry, move):
    """Made again, a move of the Tower of Hanoi puts a larger disk on the one that has just been moved."""
    start = entry["problem"]["start"]
    return "/" not in start and start.count(chr(64 + int(move[0]))) > 1


def keys_for(entry, trial_number):
    """Practice is solved. Elsewhere there are slips, refused moves and detours, some of which fail the trial."""
    moves = solution(entry["problem"])
    first = moves[0]
    if entry["practice"] or entry.get("manner", {}).get("kind"):
        return "".join(moves)
    if trial_number % 3 == 0:
        return first[0] * 2 + "".join(moves)
    if entry["problem"]["routes"] != "any" or entry["problem"]["rules"] == "fibonacci":
        return "".join(moves)
    if trial_number % 7 == 1:
        return first + first[::-1] + "".join(moves)
    if trial_number % 7 == 4 and is_refused_twice(entry, first):
        return first + first + "9" + "".join(moves[1:])
    return "".join(moves)


class Doors:
    def __init__(self, desktop, server, device):
        self.desktop = desktop
        self.server = server
        self.device = device

    def logs(self):
        return read_log(self.desktop.folder / "test.db"), self.server.log()

    def press(self, keys):
        self.desktop.run("xdotool", "key", "--delay", 4, *["space" if key == "_" else key for key in keys])
        self.device.keys(keys)

    def press_move_by_move(self, keys, trial_number):
        """The page gets a large puzzle's table in parts, and keys at a machine's pace could outrun them."""
        for start in range(0, len(keys), 2):
            if len(self.server.log("trial_ended")) == trial_number:
                return
            count = len(played(self.server.log()))
            self.press(keys[start : start + 2])
            wait_for("the move to be stored", lambda count=count: len(played(self.server.log())) > count)

    def settle(self, after_count):
        """Waits until both logs have grown, and agree. Returns the events."""

        def agreed():
            in_window, on_page = map(played, self.logs())
            return in_window == on_page and len(on_page) > after_count and on_page

        try:
            return wait_for("the logs to agree", agreed, seconds=45)
        except AssertionError:
            assert played(self.logs()[0]) == played(self.logs()[1])
            raise

    def leave_screen(self, count):
        """Space is refused during a break, and the page takes it only once it has the screen."""
        self.device.page.wait_for_selector(
            ".message footer:not(:has-text('You can go on')), .trial header p", state="attached"
        )
        shown = self.device.page.query_selector("section")
        if self.device.has("text=Take a short break"):
            time.sleep(0.5)
        self.press("_")
        self.device.page.wait_for_function("shown => !shown.isConnected", arg=shown)
        if self.device.has(".trial:not(:has(header p)):not(.afterimage)"):
            count += 1
        return self.settle(count)

    def react_to_every_signal(self, signal_count):
        """Each door has drawn its own waits."""
        answered = [len([event for event in log if event["kind"] == "reacted"]) for log in self.logs()]
        last = answered[0] + signal_count
        presses = [lambda: self.desktop.keys("space"), lambda: self.device.keys("_")]
        while min(answered) < last:
            for door, log in enumerate(self.logs()):
                if len([event for event in log if event["kind"] == "signal_shown"]) > answered[door]:
                    time.sleep(0.1)
                    presses[door]()
                    answered[door] += 1
            time.sleep(0.02)


def play_to_the_end(doors):
    events = doors.settle(0)
    entries = doors.server.log("planned")[0]["detail"]["entries"]
    blocks = iter(entry["manner"]["signals"] for entry in entries if entry.get("manner", {}).get("signals"))
    moves_of = {}
    while events[-1][0] != "session_ended":
        kind, *_, detail = events[-1]
        if kind == "trial_started":
            entry = entries[detail["entry"]]
            trial_number = len([event for event in events if event[0] == kind])
            keys = moves_of.get(entry.get("manner", {}).get("replay")) or keys_for(entry, trial_number)
            if entry["problem"]["pegs"] > 4:
                doors.press_move_by_move(keys, trial_number)
            else:
                doors.press(keys)
            wait_for("the trial's end", lambda count=trial_number: len(doors.server.log("trial_ended")) == count)
            before, events = len(events), doors.settle(len(events))
            legal = [event[1] + event[2] for event in events[before:] if event[3] == "legal"]
            moves_of.setdefault(entry["id"], "".join(str(ord(peg) - 64) for peg in "".join(legal)))
        elif doors.device.has(".reaction"):
            doors.react_to_every_signal(len(next(blocks)["waits_us"]))
            events = doors.settle(len(events))
        else:
            events = doors.leave_screen(len(events))


def without_door(rows):
    return [{name: value for name, value in row.items() if not OF_THE_DOOR.fullmatch(name)} for row in rows]


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_built_in_protocol(chromium, server, tmp_path, protocol):
    link = server.hanoi("invite", "--participant", "P1", "--protocol", protocol, "--url", server.url)
    (tmp_path / "window").mkdir()
    # A small window is quick to draw without a graphics card.
    with Desktop(tmp_path / "window", size=(640, 400)) as desktop, Device(chromium, (640, 400)).open(link) as device:
        desktop.open("run", "--participant", "P1", "--protocol", protocol)
        desktop.until("display", 1)
        device.keys("_")
        device.page.wait_for_selector(".film")
        play_to_the_end(Doors(desktop, server, device))
        desktop.export("sessions")
    server.export("sessions")
    for table in ("sessions", "problems", "trials", "moves"):
        in_window, on_page = (
            read_rows(folder / "tables" / f"{table}.csv") for folder in (desktop.folder, server.folder)
        )
        assert on_page
        for page_row, window_row in zip(without_door(on_page), without_door(in_window), strict=True):
            assert page_row == window_row, table
