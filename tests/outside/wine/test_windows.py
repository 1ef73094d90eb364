"""What only the Windows program can get wrong."""

import os
import subprocess
from pathlib import Path

import pytest
from browser import Server
from desktop import HANOI, Desktop, wait_for
from kills import contents, hanoi
from protected import PASSPHRASE, UNLOCK

ONE_TRIAL = 'name = "windows"\n[[trials]]\nstart = "AA"\ngoal = "CC"\n'


def refusal(folder, *arguments):
    done = subprocess.run([*HANOI, *arguments], cwd=folder, capture_output=True, text=True, check=False, timeout=120)
    assert done.returncode == 1, done.stdout
    return done.stderr


def set_in_registry(key, name, value, kind="REG_SZ"):
    subprocess.run(["wine", "reg", "add", key, "/v", name, "/t", kind, "/d", value, "/f"], check=True, timeout=60)


@pytest.fixture
def scale_of_150_percent():
    set_in_registry(r"HKCU\Control Panel\Desktop", "LogPixels", "144", "REG_DWORD")
    yield
    set_in_registry(r"HKCU\Control Panel\Desktop", "LogPixels", "96", "REG_DWORD")


def test_a_path_in_other_capitals_keeps_its_backup_folder(tmp_path):
    hanoi(tmp_path, "simulate", "--participants", 1, database="Data/Test.db")
    hanoi(tmp_path, "backup", "--folder", "Stick", database="Data/Test.db")
    hanoi(tmp_path, "backup", database="DATA/test.DB")
    hanoi(tmp_path, "backup", "--folder", "STICK", database="data/test.db")
    [folder] = (tmp_path / "Stick").iterdir()
    assert len(list(folder.glob("*.db"))) == 3


def test_a_path_in_other_capitals_does_not_hide_a_running_session_from_a_restore(tmp_path):
    hanoi(tmp_path, "simulate", "--participants", 1, database="other.db")
    with Desktop(tmp_path) as desktop:
        desktop.give(ONE_TRIAL)
        assert "session" in refusal(tmp_path, "--db", "TEST.db", "restore", "other.db")
        assert [row["status"] for row in desktop.export("sessions")] == ["running"]


def test_a_path_in_other_capitals_does_not_get_the_key_into_a_copy_for_sharing(tmp_path):
    hanoi(tmp_path, "simulate", "--participants", 1)
    export = ["export", "--db", "test.db", "--include-simulated", "--deidentify"]
    assert "outside that folder" in refusal(tmp_path, *export, "--out", "Copy", "--key", "COPY/key.csv")


def test_a_mapped_network_drive_gets_a_warning_and_a_local_disk_does_not(tmp_path):
    (share := tmp_path / "share").mkdir()
    (Path(os.environ["WINEPREFIX"]) / "dosdevices/n:").symlink_to(share)
    set_in_registry(r"HKLM\Software\Wine\Drives", "n:", "network")
    # Wine reads the kinds of its drives when it starts, as it does for a new desktop.
    with Desktop(tmp_path):
        for folder, is_warned in ((share, True), (tmp_path, False)):
            with Server(folder):
                assert ("network folder" in (folder / "serve.log").read_text()) == is_warned


def test_a_database_with_a_long_path_can_be_backed_up_and_exported(tmp_path):
    for length in (150, 240):
        folder = tmp_path / ("é" * 10) / ("x" * (length - len(str(tmp_path)) - 22))
        database = f"{folder}/test.db"
        hanoi(tmp_path, "simulate", "--participants", 1, database=database)
        hanoi(tmp_path, "backup", database=database)
        hanoi(tmp_path, "export", "--include-simulated", "--out", length, database=database)
        assert len(list(folder.glob("test.db-backups/*.db"))) == 1


def test_keys_and_clicks_are_timed_by_raw_input(tmp_path):
    with Desktop(tmp_path) as desktop:
        desktop.give(ONE_TRIAL)
        desktop.next_trial()
        desktop.keys(*"1213")
        desktop.until("attempted", 2)
        desktop.click("BC")
        desktop.until("session_ended", 1)
        assert [row["stamp_source"] for row in desktop.export("moves")] == ["raw_input"] * 3


def test_after_a_double_click_a_refusal_comes_in_a_box_and_the_file_is_untouched(tmp_path):
    content = b"This is not a database. " * 100
    (tmp_path / "test.db").write_bytes(content)
    with Desktop(tmp_path) as desktop:
        # `start` gives the program a console of its own, as a double click does.
        program = desktop.spawn("wine", "start", "/wait", "/unix", HANOI[-1], "--db", tmp_path / "test.db")
        search = ("xdotool", "search", "--onlyvisible", "--name", "^Hanoi Lab$")
        box = wait_for("the box", lambda: desktop.run(*search, check=False))
        # A key would depend on the focus, which moves as the console closes.
        desktop.run("wmctrl", "-ic", box)
        assert program.wait(30) == 1
    assert (tmp_path / "test.db").read_bytes() == content


def test_a_scaled_screen_is_filled_and_its_scale_is_exported(tmp_path, scale_of_150_percent):
    with Desktop(tmp_path, (1920, 1080)) as desktop:
        desktop.give(ONE_TRIAL)
        desktop.next_trial()
        desktop.click("AB AC BC")
        desktop.until("session_ended", 1)
        [session] = desktop.export("sessions")
    assert (session["window_width_px"], float(session["window_scale"])) == ("1920", 1.5)


def test_a_database_is_encrypted_only_once_no_other_program_has_it_open(tmp_path):
    hanoi(tmp_path, "simulate", "--participants", 1)
    hanoi(tmp_path, "backup")
    before = contents(tmp_path / "test.db")
    # Windows PowerShell saves text in this way.
    (tmp_path / "passphrase.txt").write_text(f"{PASSPHRASE}\r\n", encoding="utf-16")
    with Server(tmp_path):
        assert "in use elsewhere" in refusal(tmp_path, "--db", "TEST.db", "encrypt", *UNLOCK)
    assert contents(tmp_path / "test.db") == before

    hanoi(tmp_path, "encrypt", *UNLOCK)
    [backup] = tmp_path.glob("test.db-backups/*.db")
    hanoi(tmp_path, "restore", backup, *UNLOCK)
    assert "1 session" in hanoi(tmp_path, "check", *UNLOCK)
    assert not any(b"SIM001" in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
