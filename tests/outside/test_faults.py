"""The real program on a computer that misbehaves."""

import os
import re
import resource
import shutil
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

import kills
import pytest
from desktop import HANOI, Desktop, wait_for

ONE_TRIAL = 'name = "faults"\n[[trials]]\nstart = "AA"\ngoal = "CC"\n'
SOLUTION = ["AB", "AC", "BC"]

# Moves one of the system's clocks on, once a file exists that says by how many seconds.
SHIFTED_CLOCK = """
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <time.h>
int clock_gettime(clockid_t clock, struct timespec *time) {
    int (*real)(clockid_t, struct timespec *) = dlsym(RTLD_NEXT, "clock_gettime");
    int result = real(clock, time);
    long seconds = 0;
    FILE *shift = clock == SHIFTED ? fopen("shift", "r") : NULL;
    if (shift) { fscanf(shift, "%ld", &seconds); fclose(shift); }
    time->tv_sec += seconds;
    return result;
}
"""


def attempts(desktop):
    return [row["from"] + row["to"] for row in desktop.export("moves")]


def begin_with_shifted(desktop, clock):
    (desktop.folder / "shift.c").write_text(SHIFTED_CLOCK)
    desktop.run("gcc", "-shared", "-fPIC", f"-DSHIFTED={clock}", "-o", "shift.so", "shift.c")
    desktop.env["LD_PRELOAD"] = str(desktop.folder / "shift.so")
    desktop.give(ONE_TRIAL)
    del desktop.env["LD_PRELOAD"]
    desktop.next_trial()
    desktop.keys(*"12")
    desktop.until("attempted", 1)


def test_no_kill_loses_a_shown_move_or_leaves_anything_half_done(tmp_path):
    by_kind, moves_shown = kills.run(tmp_path, 50, seed=1883)
    assert len(by_kind) == 11
    assert moves_shown > 0


@contextmanager
def locked(desktop):
    with closing(sqlite3.connect(desktop.folder / "test.db")) as database:
        database.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full(desktop):
    """No file can grow, which is all that a program sees of a full disk."""
    size = (desktop.folder / "test.db-wal").stat().st_size
    before = resource.prlimit(desktop.app.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
    yield
    resource.prlimit(desktop.app.pid, resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("fault", [locked, full])
def test_a_trial_stops_at_a_failed_write_and_goes_on_afterwards(tmp_path, fault):
    with Desktop(tmp_path) as desktop:
        desktop.give(ONE_TRIAL)
        desktop.next_trial()
        desktop.keys(*"121")
        desktop.until("lifted", 2)
        with fault(desktop):
            desktop.keys("3")
            time.sleep(5)
            desktop.keys(*"21")
            time.sleep(1)
            assert desktop.count("attempted") == 1
            desktop.screenshot("fault.png")
        desktop.keys("Tab", "Return")
        desktop.until("attempted", 2)
        wait_for("the trial to go on", lambda: desktop.keys("space") or time.sleep(0.5) or desktop.count("resumed"))
        desktop.keys(*"23")
        desktop.until("session_ended", 1)
        trial = desktop.export("trials")[0]
        assert (attempts(desktop), trial["end_reason"]) == (SOLUTION, "solved")
        assert float(trial["paused_ms"]) > 5000


def test_a_read_only_folder_is_named_before_anything_is_given():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        account = {"user": 65534} if os.geteuid() == 0 else {}
        kills.hanoi(folder, "simulate", "--participants", 1)
        program = shutil.copy(HANOI[0], folder)
        before = (folder / "test.db").read_bytes()
        (folder / "test.db").chmod(0o666)
        folder.chmod(0o555)
        command = [program, "--db", "test.db", "run", "--participant", "P1"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False, **account)
        folder.chmod(0o755)
        assert (done.returncode, (folder / "test.db").read_bytes()) == (1, before)
        assert "test.db: the database or its folder cannot be written" in done.stderr


def test_a_database_on_a_read_only_disk_can_be_merged():
    with tempfile.TemporaryDirectory() as stick_name, tempfile.TemporaryDirectory() as pool_name:
        stick, pool = Path(stick_name), Path(pool_name)
        account = {"user": 65534} if os.geteuid() == 0 else {}
        kills.hanoi(stick, "simulate", "--participants", 1)
        (stick / "test.db").chmod(0o444)
        stick.chmod(0o555)
        pool.chmod(0o777)
        command = [shutil.copy(HANOI[0], pool), "--db", "pool.db", "merge", stick / "test.db"]
        done = subprocess.run(command, cwd=pool, capture_output=True, text=True, check=False, **account)
        stick.chmod(0o755)
        assert "added 1 participant and 1 session" in done.stderr


@pytest.mark.parametrize("limit_kb", [40, 400])
def test_an_excel_export_says_so_when_its_files_cannot_grow(tmp_path, limit_kb):
    kills.hanoi(tmp_path, "simulate", "--participants", 20)
    script = f'trap "" XFSZ; ulimit -f {limit_kb}; exec "$@"'
    export = ["--db", "test.db", "export", "--out", "out", "--format", "xlsx", "--include-simulated"]
    done = subprocess.run(
        ["bash", "-c", script, "-", *HANOI, *export], cwd=tmp_path, capture_output=True, text=True, check=False
    )
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith("out: ") and "fault of its own" not in done.stderr
    assert not list(tmp_path.glob("out/*"))


def test_a_second_copy_exports_and_backs_up_a_live_session_without_ending_it(tmp_path):
    with Desktop(tmp_path) as desktop:
        desktop.give(ONE_TRIAL)
        desktop.next_trial()
        desktop.keys(*"12")
        desktop.until("attempted", 1)
        kills.hanoi(tmp_path, "backup")
        kills.hanoi(tmp_path, "check")
        assert (attempts(desktop), desktop.export("sessions")[0]["status"]) == (["AB"], "running")
        desktop.keys(*"1323")
        backup = wait_for("the backup", lambda: next(tmp_path.glob("test.db-backups/*after-session.db"), None))
        assert desktop.export("sessions")[0]["status"] == "completed"
        assert kills.contents(backup) == kills.contents(tmp_path / "test.db")


@pytest.mark.parametrize("seconds", [-3600, 400 * 86400])
def test_setting_the_wall_clock_alters_no_duration(tmp_path, seconds):
    with Desktop(tmp_path) as desktop:
        began = time.monotonic()
        begin_with_shifted(desktop, "CLOCK_REALTIME")
        (tmp_path / "shift").write_text(str(seconds))
        time.sleep(1)
        desktop.keys(*"1323")
        backup = wait_for("the backup", lambda: next(tmp_path.glob("test.db-backups/*.db"), None))
        trial = desktop.export("trials")[0]
    assert 1000 < float(trial["total_ms"]) < 1000 * (time.monotonic() - began)
    assert float(trial["paused_ms"]) == float(trial["slept_ms"]) == 0
    # The program did see the other time.
    seen = time.mktime(time.strptime(backup.name[7:22], "%Y-%m-%d_%H%M"))
    assert abs(seen - time.time() - seconds) < 600


def test_a_sleep_marks_the_trial_and_pauses_it(tmp_path):
    with Desktop(tmp_path) as desktop:
        begin_with_shifted(desktop, "CLOCK_BOOTTIME")
        (tmp_path / "shift").write_text("600")
        desktop.until("paused", 1)
        wait_for("the trial to go on", lambda: desktop.keys("space") or time.sleep(0.5) or desktop.count("resumed"))
        desktop.keys(*"1323")
        desktop.until("session_ended", 1)
        trial = desktop.export("trials")[0]
        desktop.run(*HANOI, "--db", "test.db", "report", "--participant", "007", "--out", "report.pdf")
        assert "The computer slept" in desktop.run("pdftotext", "report.pdf", "-")
    assert float(trial["slept_ms"]) == pytest.approx(600_000, abs=500)
    assert (trial["end_reason"], float(trial["total_ms"]) < 120_000) == ("solved", True)


def test_without_opengl_the_other_renderer_gives_the_session_and_without_both_it_explains(tmp_path):
    with Desktop(tmp_path) as desktop:
        desktop.env |= {"LIBGL_DRIVERS_PATH": "/none", "GALLIUM_DRIVER": "none", "__GLX_VENDOR_LIBRARY_NAME": "none"}
        desktop.env["__EGL_VENDOR_LIBRARY_FILENAMES"] = "/none"
        desktop.give(ONE_TRIAL)
        desktop.next_trial()
        desktop.keys(*"121323")
        desktop.until("session_ended", 1)
        assert attempts(desktop) == SOLUTION
        assert "libvulkan" in Path(f"/proc/{desktop.app.pid}/maps").read_text()

        desktop.env |= {"VK_ICD_FILENAMES": "/none", "VK_DRIVER_FILES": "/none"}
        failed = desktop.spawn(
            *HANOI, "--db", "test.db", "run", "--participant", "P2", stderr=subprocess.PIPE, text=True
        )
        message = failed.communicate(timeout=60)[1]
        assert (failed.returncode, len(desktop.export("sessions"))) == (1, 1)
        assert "could not be opened with either renderer" in message
        assert "wgpu: no suitable driver was found" in message
        assert "apt-get install" in message


def test_every_file_is_private_and_no_network_socket_is_opened(tmp_path):
    (data := tmp_path / "data").mkdir()
    traced = ["strace", "-f", "-A", "-qq", "-e", "trace=socket", "-o", str(tmp_path / "sockets"), *HANOI]
    mask = os.umask(0)
    try:
        with Desktop(data) as desktop:
            (tmp_path / "protocol.toml").write_text(ONE_TRIAL)
            run = ("run", "--participant", "P1", "--protocol", "../protocol.toml")
            program = desktop.spawn(*traced, "--db", "test.db", *run)
            desktop.until("display", 1)
            desktop.next_trial()
            desktop.keys(*"121323")
            wait_for("the backup", lambda: list(data.glob("test.db-backups/*.db")))
            for command in (
                "export --out bids --format bids",
                "export --out xlsx --format xlsx",
                "report --participant P1 --out report.pdf",
                "backup copies/copy.db",
                "erase --participant P1 --confirm P1",
            ):
                desktop.run(*traced, "--db", "test.db", *command.split())
            modes = {path.name: path.stat().st_mode & 0o77 for path in data.rglob("*")}
            desktop.run("wmctrl", "-c", "Hanoi Lab")
            program.wait(30)
    finally:
        os.umask(mask)
    assert {"test.db-wal", "test.db-erased", "report.pdf", "copy.db", "manifest.json"} <= modes.keys()
    assert {name for name, mode in modes.items() if mode} == set()
    assert set(re.findall(r"socket\((\w+)", (tmp_path / "sockets").read_text())) == {"AF_UNIX"}


def test_a_damaged_database_opens_on_its_backups_and_then_on_the_restored_data(tmp_path):
    kills.hanoi(tmp_path, "simulate", "--participants", 2)
    kills.hanoi(tmp_path, "backup")
    before = kills.contents(tmp_path / "test.db")
    with open(tmp_path / "test.db", "r+b") as file:
        file.write(b"not a database any more")
    with Desktop(tmp_path) as desktop:
        desktop.open()
        choose_newest_backup = ("Tab", "Return")
        confirm_restore = ("Tab", "Tab", "Return")
        open_restored = ("Tab", "Return")
        for keys in (choose_newest_backup, confirm_restore, open_restored):
            time.sleep(3)
            desktop.keys(*keys)
        wait_for("the database to be opened", (tmp_path / "test.db-shm").exists)
        search = ("xdotool", "search", "--onlyvisible", "--name", "Hanoi Lab")
        wait_for("the examiner's window", lambda: desktop.run(*search, check=False))
        assert desktop.app.poll() is None
    assert kills.contents(tmp_path / "test.db") == before
