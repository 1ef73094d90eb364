"""Many simulated participants play at once, speaking to `hanoi serve` as the page does."""

import asyncio
import gzip
import itertools
import json
import random
import statistics
import subprocess
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil
from desktop import HANOI, read_rows

PARTICIPANTS = 500
MINUTES = 5
ARRIVING_S = 20
VISITS = 28
# Each is the shortest and the longest wait.
READING_S = (1.0, 4.0)
THINKING_S = (0.5, 2.5)
CARRYING_S = (0.2, 0.8)
TOUCH = {"device": "touch", "lag_us": 1000}

Json = dict[str, Any]


@dataclass
class Tally:
    acknowledged_ms: list[float] = field(default_factory=list)
    sessions: int = 0
    memory_mb: list[float] = field(default_factory=list)


class Participant:
    """It plays one visit after another, until it is cancelled."""

    def __init__(self, port: int, link: str, seed: int, tally: Tally) -> None:
        self.port = port
        self.link = link
        self.random = random.Random(seed)
        self.tally = tally
        self.page = ""
        self.press_count = 0
        self.clock_zero_s = 0.0
        self.screen: Json = {}

    async def post(self, path: str, body: Json) -> Json:
        text = json.dumps(body)
        head = f"POST /t/{path} HTTP/1.1\r\nHost: bench\r\nAccept-Encoding: gzip\r\nContent-Length: {len(text)}"
        self.writer.write(f"{head}\r\n\r\n{text}".encode())
        status, *lines = (await self.reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        if " 200 " not in status:
            raise RuntimeError(f"{path} was answered with {status}")
        headers = dict(line.split(": ", 1) for line in lines)
        reply = await self.reader.readexactly(int(headers["content-length"]))
        return dict(json.loads(gzip.decompress(reply) if "content-encoding" in headers else reply))

    async def send(self, *presses: Json) -> None:
        sent_s = time.monotonic()
        clock_us = round((sent_s - self.clock_zero_s) * 1e6)
        showing = {"key": self.screen.get("key", ""), "viewport": {"width": 390, "height": 760}, "wants_table": False}
        request = {
            "page": self.page,
            "first_number": self.press_count + 1,
            "presses": [press | {"at_us": clock_us} for press in presses],
            "clock_us": clock_us,
            "is_hidden": False,
            "showing": showing,
        }
        reply = await self.post("sync", request)
        self.tally.acknowledged_ms += [(time.monotonic() - sent_s) * 1000] * len(presses)
        self.press_count += len(presses)
        if reply["press_count"] != self.press_count or reply["state"] == "replaced":
            raise RuntimeError("a press was not stored")
        self.screen = reply["screen"] or self.screen

    async def wait(self, range_s: tuple[float, float]) -> None:
        await asyncio.sleep(self.random.uniform(*range_s))

    async def solve(self, content: Json) -> None:
        if content["timed"]:
            await self.send({"kind": "onset"})
        for source, target in shortest_solution(content["table"]):
            await self.wait(THINKING_S)
            await self.send({"kind": "lift", "peg": source, "input": TOUCH})
            await self.wait(CARRYING_S)
            await self.send({"kind": "drop", "peg": target, "input": TOUCH})

    async def play_visit(self) -> None:
        self.page = self.random.randbytes(16).hex()
        self.press_count = 0
        self.screen = {}
        await self.post("offer", {"link": self.link, "earlier_pages": [], "browser_language": "en"})
        device = {"browser": "other", "clock_resolution_us": 1, "has_touch_screen": True, "screen_short_side_px": 390}
        await self.post("load", {"link": self.link, "page": self.page, "earlier_pages": []} | device)
        self.clock_zero_s = time.monotonic()
        await self.send()
        while not self.screen["is_last"]:
            if self.screen["content"]["kind"] == "trial":
                await self.solve(self.screen["content"])
            else:
                await self.wait(READING_S)
                await self.send({"kind": "continue"})
        self.tally.sessions += 1

    async def play(self) -> None:
        await self.wait((0, ARRIVING_S))
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        while True:
            await self.play_visit()
            await self.wait(READING_S)


def shortest_solution(table: Json) -> list[tuple[int, int]]:
    routes: dict[int, list[tuple[int, int]]] = {table["current"]: []}
    waiting = deque(routes)
    while (position := waiting.popleft()) not in table["goals"]:
        stacks, attempts = table["positions"][str(position)]
        for move, following in zip(itertools.product(range(len(stacks)), repeat=2), attempts, strict=True):
            if following >= 0 and following not in routes:
                routes[following] = [*routes[position], (move[0], move[1])]
                waiting.append(following)
    return routes[position]


async def watch_crowd(port: int, links: list[str], server: psutil.Process) -> Tally:
    tally = Tally()
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(Participant(port, link, seed, tally).play()) for seed, link in enumerate(links)]
        for _ in range(MINUTES):
            await asyncio.sleep(60)
            tally.memory_mb.append(server.memory_info().rss / 1e6)
        for task in tasks:
            task.cancel()
    return tally


def invite_crowd(folder: Path, hanoi: list[str]) -> list[str]:
    """Returns each link's secret."""
    visits = "".join(f'[[visits]]\nname = "v{number}"\nprotocol = "quick"\n' for number in range(VISITS))
    (folder / "study.toml").write_text(f'name = "simulated"\n{visits}')
    (folder / "roster.csv").write_text("participant\n" + "".join(f"S{number}\n" for number in range(PARTICIPANTS)))
    for arguments in (
        ["study", "load", "study.toml"],
        ["import", "participants", "roster.csv", "--study", "simulated"],
        ["invite", "--url", "http://127.0.0.1", "--out", "links.csv"],
    ):
        subprocess.run([*hanoi, *arguments], cwd=folder, check=True, capture_output=True)
    return [row["link"].split("/")[-1] for row in read_rows(folder / "links.csv")]


def play(folder: Path) -> Iterator[str]:
    hanoi = [*HANOI, "--db", "crowd.db"]
    links = invite_crowd(folder, hanoi)
    command = [*hanoi, "serve", "--address", "127.0.0.1:0"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as server:
        try:
            listening = next(line for line in server.stderr or [] if "Listening" in line)
            port = int(listening.split()[2].rstrip(".").split(":")[-1])
            process = psutil.Process(server.pid)
            tally = asyncio.run(watch_crowd(port, links, process))
            processor_s = sum(process.cpu_times()[:2])
        finally:
            server.kill()
    subprocess.run([*hanoi, "check"], cwd=folder, check=True, capture_output=True)
    times_ms = tally.acknowledged_ms
    percentiles = statistics.quantiles(times_ms, n=100)
    yield f"{len(links)} participants made {len(times_ms):,} presses and finished {tally.sessions:,} sessions"
    yield f"acknowledged in {percentiles[49]:.1f} ms; 99% in {percentiles[98]:.1f} ms; all in {max(times_ms):.0f} ms"
    yield f"memory after each minute: {', '.join(f'{size:.0f}' for size in tally.memory_mb)} MB"
    yield f"the server used {processor_s / (60 * MINUTES):.0%} of one core"
