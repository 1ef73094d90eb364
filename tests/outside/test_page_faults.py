"""Reloads, closed tabs, a bad network and killed servers, at seeded random moments."""

import http.client
import random
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from browser import PHONE, Device
from desktop import wait_for

PROTOCOL = 'name = "long"\nteaching = false\n[[trials]]\nstart = "AAAAAAA"\ngoal = "CCCCCCC"\ntime_limit_s = false\n'
PRESS_COUNT = 120
FAULT_CHANCE = 0.15


class BadNetwork(ThreadingHTTPServer):
    """Loses requests and replies, and delivers copies of requests again later, out of order."""

    daemon_threads = True

    def __init__(self, server, seed):
        super().__init__(("127.0.0.1", 0), Relay)
        self.target = server
        self.random = random.Random(seed)
        self.copies = []
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, *_):
        """The server is down, or the page has gone. The connection is closed, as it would be."""

    def forward(self, method, path, body):
        connection = http.client.HTTPConnection("127.0.0.1", self.target.port, timeout=10)
        connection.request(method, path, body)
        response = connection.getresponse()
        return response, response.read()


class Relay(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        self.pass_on(*self.server.forward("GET", self.path, None))

    def do_POST(self):
        network = self.server
        body = self.rfile.read(int(self.headers["Content-Length"]))
        network.copies.append((self.path, body))
        if network.random.random() < 0.3:
            network.forward("POST", *network.random.choice(network.copies))
        if network.random.random() < 0.1:
            return
        reply = network.forward("POST", self.path, body)
        if network.random.random() >= 0.1:
            self.pass_on(*reply)

    def pass_on(self, response, body):
        self.send_response(response.status)
        self.send_header("Content-Type", response.headers["Content-Type"])
        self.send_header("Content-Length", len(body))
        self.end_headers()
        self.wfile.write(body)


class Player:
    """Presses at random, and writes down each press that the page was seen to answer."""

    def __init__(self, device, server, link):
        self.device = device
        self.server = server
        self.link = link
        self.shown = []
        self.is_server_down = False
        self.held_from = None

    def press(self, peg):
        device = self.device
        before = device.stacks()
        device.tap(peg)
        if device.is_holding():
            self.held_from = peg
            self.shown.append(("lifted", peg))
        elif self.held_from:
            self.shown.append(("attempted", self.held_from + peg, device.stacks() != before))
            self.held_from = None
        else:
            self.shown.append(("attempted", peg, False))

    def go_offline(self):
        self.device.context.set_offline(True)

    def kill_server(self):
        self.server.kill()
        self.is_server_down = True

    def mend(self):
        self.device.context.set_offline(False)
        if self.is_server_down:
            self.server.start()
            self.is_server_down = False

    def reload(self):
        self.come_back_after(lambda: self.device.page.goto("about:blank"))

    def close_tab(self):
        self.come_back_after(lambda: (self.device.page.close(), self.device.new_tab()))

    def crash_tab(self):
        """The page gets no chance to pause, or to send anything."""

        def crash():
            self.device.page.evaluate("localStorage.__proto__.setItem = navigator.sendBeacon = fetch = () => {}; 0")
            self.device.page.goto("about:blank")

        self.come_back_after(crash)

    def come_back_after(self, leave):
        stacks = self.device.stacks()
        leave()
        self.mend()
        self.device.open(self.link).go_on_to()
        assert self.device.stacks() == stacks
        if self.held_from:
            self.shown.append(("attempted", self.held_from, False))
            self.held_from = None


def stored_presses(server):
    presses = []
    for event in server.log("lifted", "attempted"):
        pegs = event["from_peg"] + (event["to_peg"] or "")
        presses.append(
            ("lifted", pegs) if event["kind"] == "lifted" else ("attempted", pegs, event["outcome"] == "legal")
        )
    return presses


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_no_press_that_the_page_showed_is_lost_or_doubled(chromium, server, seed):
    chance = random.Random(seed)
    network = BadNetwork(server, seed)
    link = server.invite(PROTOCOL, url=network.url)
    with Device(chromium, PHONE).open(link) as device:
        device.go_on_to()
        player = Player(device, server, link)
        faults = [player.go_offline, player.kill_server, player.mend, player.reload, player.close_tab, player.crash_tab]
        for _ in range(PRESS_COUNT):
            player.press(chance.choice("ABC"))
            time.sleep(chance.choice([0, 0, 0.01, 0.05]))
            if chance.random() < FAULT_CHANCE:
                chance.choice(faults)()
        if player.held_from:
            player.press("A")
        player.mend()
        wait_for("every press", lambda: len(stored_presses(server)) >= len(player.shown))
    for copy in reversed(network.copies[-40:]):
        network.forward("POST", *copy)
    network.shutdown()

    assert stored_presses(server) == player.shown
    [session] = server.export("sessions")
    assert (session["status"], session["presses_refused"]) == ("running", "0")
    assert int(session["page_loads"]) > 3
    server.hanoi("check")
