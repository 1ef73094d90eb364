"""The real server and the real page, in Chromium with touch emulation. Everything is on loopback."""

import json
import re
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

from desktop import HANOI, read_rows, wait_for

PHONE = (360, 640)
TABLET = (1180, 820)
QUIET_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# A second tap sooner than this, on the next screen, is taken for a double click.
DOUBLE_CLICK_S = 0.42


def launch_chromium(browser_type, *flags):
    return browser_type.launch(executable_path=shutil.which("chromium"), args=[*QUIET_FLAGS, *flags])


def read_log(database_path):
    """The events of the latest session, with their details parsed."""
    try:
        with closing(sqlite3.connect(f"file:{database_path}?mode=ro", uri=True)) as database:
            database.row_factory = sqlite3.Row
            query = "SELECT * FROM events WHERE session_id = (SELECT max(id) FROM sessions) ORDER BY seq"
            rows = database.execute(query).fetchall()
    except sqlite3.OperationalError:
        return []
    return [{**row, "detail": json.loads(row["detail"] or "null")} for row in rows]


class Server:
    """`hanoi serve`, with the database `test.db` in its folder."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.database = self.folder / "test.db"
        self.port = 0
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self, database_name="test.db"):
        errors = self.folder / "serve.log"
        command = [*HANOI, "--db", database_name, "serve", "--address", f"127.0.0.1:{self.port}"]
        with open(errors, "w") as file:
            self.process = subprocess.Popen(command, cwd=self.folder, stderr=file)
        self.port = int(wait_for("the server", lambda: re.search(r"127.0.0.1:(\d+)", errors.read_text()))[1])
        self.url = f"http://127.0.0.1:{self.port}"

    def kill(self):
        self.process.kill()
        self.process.wait()

    def hanoi(self, *arguments):
        command = [*HANOI, "--db", "test.db", *map(str, arguments)]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False, timeout=120)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def invite(self, protocol_text, *arguments, code="P1", url=None):
        (self.folder / "protocol.toml").write_text(protocol_text, encoding="utf-8")
        flags = ["--participant", code, "--protocol", "protocol.toml", "--url", url or self.url]
        return self.hanoi("invite", *flags, *arguments)

    def log(self, *kinds):
        return [event for event in read_log(self.database) if not kinds or event["kind"] in kinds]

    def until(self, kind, count=1):
        wait_for(f"{count} {kind} events", lambda: len(self.log(kind)) >= count)

    def attempts(self):
        return [(event["from_peg"] + (event["to_peg"] or ""), event["outcome"]) for event in self.log("attempted")]

    def export(self, table):
        shutil.rmtree(self.folder / "tables", ignore_errors=True)
        self.hanoi("export", "--out", "tables")
        return read_rows(self.folder / "tables" / f"{table}.csv")


class Device:
    """A browser profile of its own, with one tab."""

    def __init__(self, browser, size=TABLET, is_touch=True, **options):
        viewport = {"width": size[0], "height": size[1]}
        self.context = browser.new_context(viewport=viewport, has_touch=is_touch, is_mobile=is_touch, **options)
        self.context.set_default_timeout(60_000)
        self.faults = []
        self.new_tab()

    def __enter__(self):
        return self

    def __exit__(self, exception, *_):
        self.context.close()
        assert exception or not self.faults, self.faults

    def new_tab(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self.note_refusal)
        self.devtools = self.context.new_cdp_session(self.page)

    def note_refusal(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def open(self, link):
        self.page.goto(link)
        self.page.wait_for_selector("section")
        return self

    def sees(self, text):
        self.page.get_by_text(text).locator("visible=true").first.wait_for()

    def has(self, selector):
        return self.page.locator(selector).count() > 0

    def press(self, label=None):
        """Taps the button with this label, or else the main one."""
        button = self.page.get_by_role("button", name=label) if label else self.page.locator(".go-on")
        button.wait_for()
        time.sleep(DOUBLE_CLICK_S)
        button.tap()

    def keys(self, keys):
        for key in keys.replace(" ", ""):
            self.page.keyboard.press("Space" if key == "_" else key)

    def go_on_to(self, selector=".trial:not(.afterimage) .goal"):
        """Presses Space until this is shown, and its clock has started."""

        # A screen is marked as it is looked at, so that it gets only one press for each page of its text.
        look = """selector => {
            if (document.querySelector(selector)) return "there";
            const screen = document.querySelector(".message:has(.go-on)");
            const page = String(screen?.querySelector(".body")?.scrollTop);
            if (!screen || screen.dataset.pressed === page) return null;
            screen.dataset.pressed = page;
            return "press";
        }"""
        while self.page.wait_for_function(look, arg=selector).json_value() == "press":
            self.keys("_")
        self.until_painted()

    def until_painted(self):
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def stacks(self):
        """The board as a screen reader gets it: each peg's pieces, from the bottom up."""
        labels = self.page.eval_on_selector_all(".peg", "pegs => pegs.map(peg => peg.ariaLabel)")
        return [[int(number) for number in re.findall(r"\d+", label)[1:]] for label in labels]

    def is_holding(self):
        return self.has(".peg[aria-pressed=true]")

    def over(self, peg, pegs=3):
        size = self.page.viewport_size
        return (ord(peg) - ord("A") + 0.5) / pegs * size["width"], 0.75 * size["height"]

    def touch(self, kind, *places):
        """`places` are all the fingers that are down afterwards."""
        points = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(places)]
        self.devtools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    def tap(self, letters, pegs=3):
        for peg in letters.replace(" ", ""):
            self.touch("Start", self.over(peg, pegs))
            self.touch("End")

    def drag(self, start, end):
        self.touch("Start", start)
        for step in range(1, 5):
            self.touch("Move", tuple(a + (b - a) * step / 4 for a, b in zip(start, end, strict=True)))
        self.touch("End")

    def set_hidden(self, is_hidden):
        """A headless browser hides no tab, so this tells the page what a real one would."""
        self.page.evaluate(
            """isHidden => {
                Object.defineProperty(document, "hidden", { value: isHidden, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            is_hidden,
        )
