"""The Windows installer and uninstaller, run without questions."""

import os
import subprocess
from pathlib import Path

import pytest
from desktop import Desktop, wait_for

UNINSTALL_KEY = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\hanoi-lab"
DRIVE = Path(os.environ["WINEPREFIX"]) / "drive_c"
INSTALLER = os.environ["HANOI_INSTALLER"]
[LOCAL] = DRIVE.glob("users/*/AppData/Local")
FOLDER = LOCAL / "Programs/Hanoi Lab"


@pytest.fixture
def desktop(tmp_path):
    with Desktop(tmp_path) as opened:
        yield opened


def is_listed(desktop, root):
    return "Hanoi Lab" in desktop.run("wine", "reg", "query", rf"{root}\{UNINSTALL_KEY}", check=False)


def uninstall(desktop):
    """The uninstaller returns at once, and a copy of it does the work."""
    desktop.run("wine", FOLDER / "uninstall.exe", "/S")
    wait_for("the uninstaller", lambda: not is_listed(desktop, "HKCU"))


def test_it_installs_for_one_user_and_uninstalling_keeps_the_data(desktop):
    assert b'requestedExecutionLevel level="asInvoker"' in Path(INSTALLER).read_bytes()
    before = set(DRIVE.rglob("*"))
    desktop.run("wine", INSTALLER, "/S")
    added = set(DRIVE.rglob("*")) - before
    assert all(path.is_relative_to(LOCAL.parent) for path in added)
    [shortcut] = [path for path in added if path.name == "Hanoi Lab.lnk"]
    assert is_listed(desktop, "HKCU") and not is_listed(desktop, "HKLM")
    assert "SQLite3 Multiple Ciphers" in (FOLDER / "LICENCES.txt").read_text(encoding="utf-8")

    desktop.run("wine", FOLDER / "hanoi.exe", "simulate", "--participants", 1)
    database = LOCAL / "hanoi-lab/hanoi.db"
    data = database.read_bytes()
    (FOLDER / "report.pdf").write_text("saved here by the user")
    desktop.run("wine", INSTALLER, "/S")
    uninstall(desktop)

    assert [path.name for path in FOLDER.iterdir()] == ["report.pdf"]
    assert not shortcut.exists()
    assert database.read_bytes() == data


def test_the_installer_changes_nothing_while_the_program_is_open(desktop):
    desktop.run("wine", INSTALLER, "/S")
    program = desktop.spawn("wine", FOLDER / "hanoi.exe", "--db", "test.db")
    search = ("xdotool", "search", "--onlyvisible", "--name", "^Hanoi Lab$")
    wait_for("the window", lambda: desktop.run(*search, check=False))
    (FOLDER / "LICENCES.txt").write_text("of the earlier version")

    refused = subprocess.run(["wine", INSTALLER, "/S"], env=desktop.env, check=False, timeout=60)
    assert refused.returncode != 0
    assert (FOLDER / "LICENCES.txt").read_text() == "of the earlier version"
    assert program.poll() is None

    desktop.run("wmctrl", "-c", "Hanoi Lab")
    assert program.wait(30) == 0
    uninstall(desktop)
