"""Every screen of the page, on a phone and a tablet, in English and Hebrew.

Nothing may be cut off or lie outside the screen. The pictures are left in `target/page-screens`.
"""

import time

import pytest
from browser import PHONE, TABLET, Device
from desktop import ROOT

PICTURES = ROOT / "target/page-screens"
SIZES = {"phone": PHONE, "phone-lying": PHONE[::-1], "tablet": TABLET, "tablet-upright": (1024, 1366)}
TOUR = """
name = "tour"
rule_reminder = true
[[trials]]
start = "AA"
goal = "CC"
practice = true
error_feedback = true
[[trials]]
start = "AAAAA"
goal = "CCCCC"
show_solution = true
show_clock = true
show_move_count = true
show_optimum = true
allow_give_up = true
time_limit_s = 300
[[trials]]
start = "AAA"
goal = "BBB"
look = "animals"
break_before_s = 2
show_progress = true
allow_give_up = true
[[trials]]
rules = "london"
start = "GR/B/_"
goal = "G/BR/_"
delay_s = 2
[[trials]]
start = "AAAA"
goal = "DDDD"
pegs = 4
routes = "cyclic"
costs = "AB=5"
move_limit = 200
allow_give_up = true
[[trials]]
kind = "baseline"
start = "A"
goal = "C"
[[trials]]
kind = "reaction"
signals = 1
wait_min_s = 1
wait_max_s = 1
"""
# Whatever has words or can be pressed, unless it is within a text that scrolls.
FIND_CLIPPED = """() => [...document.querySelectorAll("h1, button, p:not(.spoken), footer, .status span, svg")]
    .filter(node => node.getClientRects().length > 0 && !node.closest(".body"))
    .filter(node => {
        const { left, top, right, bottom } = node.getBoundingClientRect();
        const isOutside = left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
        const spills = node.scrollWidth > node.clientWidth + 2 || node.scrollHeight > node.clientHeight + 6;
        return isOutside || (node.tagName !== "svg" && node.clientWidth > 0 && spills);
    })
    .map(node => node.outerHTML.slice(0, 120))"""


class Tour:
    def __init__(self, device, name):
        self.device = device
        self.name = name
        self.count = 0
        self.clipped = []

    def look(self, screen, selector, after_s=0.0):
        self.device.page.wait_for_selector(selector)
        time.sleep(after_s)
        self.count += 1
        self.device.page.screenshot(path=PICTURES / f"{self.name}-{self.count:02}-{screen}.png")
        self.clipped += [(screen, node) for node in self.device.page.evaluate(FIND_CLIPPED)]

    def go_on(self):
        shown = self.device.page.query_selector("section:not(.afterimage)")
        self.device.keys("_")
        self.device.page.wait_for_function("shown => !shown.isConnected", arg=shown)

    def play(self, screen, keys):
        self.device.go_on_to(".trial:not(.afterimage)")
        self.look(screen, ".trial")
        self.device.keys(keys)

    def give_up(self):
        self.device.keys("0")
        time.sleep(0.55)
        self.device.keys("0")

    def through_teaching(self):
        for screen in ("welcome", "aim", "one-at-a-time", "size"):
            self.look(screen, ".go-on")
            self.go_on()
        self.look("guided", ".trial")
        self.device.keys("13")
        for screen, selector in (("guided-done", ".still"), ("ready", ".go-on")):
            self.look(screen, selector)
            self.go_on()
        self.play("practice", "12 12")
        self.look("refusal", ".trial", after_s=0.6)
        self.device.set_hidden(True)
        self.device.set_hidden(False)
        self.look("paused", ".go-on")
        self.device.go_on_to()
        self.device.keys("13 23")
        self.look("between", ".go-on")

    def through_puzzles(self):
        self.go_on()
        self.look("demonstration", ".sub-goals")
        self.play("trial", "13 1")
        self.give_up()
        self.look("break", ".dots")
        self.play("animals", "")
        self.give_up()
        self.device.page.wait_for_selector(".message")
        self.go_on()
        self.look("delay", ".message")
        self.play("london", "12")
        self.play("routes", "")
        self.give_up()
        self.play("baseline", "13")
        self.look("reaction-instructions", ".go-on")
        self.go_on()
        self.look("signal", ".signal")
        self.device.keys("_")
        self.look("closing", ".message")


def take_tour(chromium, server, name, size, *flags):
    with Device(chromium, size) as device:
        tour = Tour(device.open(server.invite(TOUR, *flags)), name)
        tour.through_teaching()
        tour.through_puzzles()
    server.until("session_ended")
    assert tour.clipped == []


@pytest.mark.parametrize(
    ("size", "language"),
    [("phone", "en"), ("phone", "he"), ("tablet", "en"), ("tablet", "he")]
    + [("phone-lying", "de"), ("tablet-upright", "ar")],
)
def test_every_screen_fits(chromium, server, size, language):
    take_tour(chromium, server, f"{size}-{language}", SIZES[size], "--language", language)


def test_every_screen_fits_with_every_accommodation_for_the_eyes(chromium, server):
    flags = ["--large-text", "--high-contrast", "--numbered-disks", "--reduced-motion", "--narrow-board", "right"]
    take_tour(chromium, server, "accommodated", TABLET, *flags)
