"""A protected database, as its users meet it, and as someone who finds the laptop does."""

import os
import pty
import re
import subprocess
import termios
import time

import pytest
from browser import Device
from desktop import HANOI, Desktop, wait_for
from kills import contents, hanoi
from protected import PASSPHRASE, UNLOCK, ProtectedDesktop, protect, sqlcipher

ONE_TRIAL = 'name = "test"\nteaching = false\n[[trials]]\nstart = "AA"\ngoal = "CC"\n'
CODE = "SECRET-CODE"
NOTE = "lighthouse keeper"
REASON = "wept throughout"
SECRETS = [CODE, CODE.lower(), NOTE, REASON]


def add_participant(folder, *flags, database="test.db"):
    (roster := folder / "roster.csv").write_text(f"id,notes\n{CODE},{NOTE}\n")
    hanoi(folder, "import", "participants", "roster.csv", *flags, database=database)
    roster.unlink()


def readable_files(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return [path.name for path in files if any(secret.encode() in path.read_bytes() for secret in SECRETS)]


def test_after_sessions_notes_backups_and_a_kill_no_file_has_a_code_or_a_note(tmp_path):
    add_participant(tmp_path)
    hanoi(tmp_path, "backup")
    assert len(readable_files(tmp_path)) == 2
    (tmp_path / "protocol.toml").write_text(ONE_TRIAL)
    with ProtectedDesktop(tmp_path) as desktop:
        for number, (keys, attempts) in enumerate([("121323", 3), ("12", 4)], start=1):
            desktop.open("run", "--participant", CODE, "--protocol", "protocol.toml", "--visit", f"visit{number}")
            desktop.until("display", number)
            desktop.next_trial()
            desktop.keys(*keys)
            desktop.until("attempted", attempts)
            wait_for("the backup", lambda: list(tmp_path.glob("test.db-backups/*after-session.db")))
            desktop.app.kill()
            desktop.app.wait()
        assert (tmp_path / "test.db-wal").stat().st_size > 0
        assert readable_files(tmp_path) == []

        session = sqlcipher(tmp_path / "test.db", desktop.recovery_key, "SELECT min(uid) FROM sessions", "-readonly")
        hanoi(tmp_path, "session", "mark", session, "pilot", "--reason", REASON, *UNLOCK)
        hanoi(tmp_path, "session", "mark", session, "included", "--reason", REASON, *UNLOCK)
        hanoi(tmp_path, "backup", *UNLOCK)
        assert readable_files(tmp_path) == []
        assert [row["from"] + row["to"] for row in desktop.export("moves")] == ["AB", "AC", "BC", "AB"]


def test_no_code_or_note_is_written_even_to_a_file_that_is_deleted_again(tmp_path):
    add_participant(tmp_path, database="site.db")
    hanoi(tmp_path, "simulate", "--participants", 40, database="site.db")
    protect(tmp_path)

    def written_by(*arguments):
        trace = ["strace", "-f", "-qq", "-s", "1000000", "-e", "trace=write,pwrite64,writev", "-o", "writes"]
        subprocess.run([*trace, *HANOI, *UNLOCK, *arguments], cwd=tmp_path, check=True, capture_output=True)
        lines = (tmp_path / "writes").read_text().splitlines()
        to_files = [line for line in lines if not re.match(r"\d+ +write\([12],", line)]
        return {secret for secret in SECRETS for line in to_files if secret in line}

    assert CODE in written_by("--db", "site.db", "backup", "plain.db")
    for command in (
        "merge site.db",
        "check",
        "backup",
        "restore plain.db",
        f"erase --participant {CODE} --confirm {CODE}",
    ):
        assert written_by("--db", "test.db", *command.split()) == set(), command
    assert written_by("--db", "site.db", "encrypt") == set()


def test_the_sqlcipher_shell_opens_a_backup_and_makes_a_plain_copy_that_can_be_restored(tmp_path):
    hanoi(tmp_path, "simulate", "--participants", 2)
    before = contents(tmp_path / "test.db")
    key = protect(tmp_path)
    hanoi(tmp_path, "backup", "copy.db", *UNLOCK)
    copy = tmp_path / "copy.db"
    assert "not a database" in sqlcipher(copy, "0" * 64, "SELECT count(*) FROM events")
    assert sqlcipher(copy, key, "SELECT count(*) FROM events") == str(before[2])

    version = sqlcipher(copy, key, "PRAGMA user_version")
    steps = (
        f"ATTACH '{tmp_path / 'plain.db'}' AS plain KEY ''; SELECT sqlcipher_export('plain');"
        f"PRAGMA plain.application_id = 0x48414e4f; PRAGMA plain.user_version = {version}"
    )
    sqlcipher(copy, key, steps)
    assert contents(tmp_path / "plain.db") == before
    assert "no fault" in hanoi(tmp_path, "check", database="plain.db")


@pytest.mark.parametrize("share", [0.1, 0.9])
def test_encrypting_on_a_full_disk_leaves_the_database_as_it_was(tmp_path, share):
    hanoi(tmp_path, "simulate", "--participants", 20)
    before = contents(tmp_path / "test.db")
    (tmp_path / "passphrase.txt").write_text(PASSPHRASE)
    limit_kb = round(share * (tmp_path / "test.db").stat().st_size / 1024)
    script = f'trap "" XFSZ; ulimit -f {limit_kb}; exec "$@"'
    command = ["bash", "-c", script, "-", *HANOI, "--db", "test.db", "encrypt", *UNLOCK]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.returncode, "whole, and not protected" in done.stderr) == (1, True), done.stderr
    assert "throw it away" in done.stderr
    assert sorted(path.name for path in tmp_path.iterdir() if path.is_file()) == ["passphrase.txt", "test.db"]
    assert contents(tmp_path / "test.db") == before


@pytest.mark.linux_only
def test_a_terminal_is_asked_for_the_passphrase_and_does_not_show_it(tmp_path):
    protect(tmp_path)
    child, terminal = pty.fork()
    if child == 0:
        os.execv(HANOI[0], [*HANOI, "--db", str(tmp_path / "test.db"), "examiner", "list"])
    shown = b""
    while b"Passphrase for" not in shown:
        shown += os.read(terminal, 1000)
    # The prompt is printed just before the echo is switched off.
    wait_for("the echo to stop", lambda: not termios.tcgetattr(terminal)[3] & termios.ECHO)
    os.write(terminal, f"{PASSPHRASE}\n".encode())
    while b"first" not in shown:
        shown += os.read(terminal, 1000)
    assert (os.waitpid(child, 0)[1], PASSPHRASE.encode() in shown) == (0, False)


def test_the_window_opens_the_database_only_for_the_right_passphrase(tmp_path):
    key = protect(tmp_path)
    unlockings = "SELECT group_concat(examiner) FROM audit WHERE change LIKE 'Unlocked%window'"
    before = (tmp_path / "test.db").read_bytes()
    with Desktop(tmp_path) as desktop:
        desktop.open()
        time.sleep(1)
        desktop.run("xdotool", "type", "not these words")
        desktop.keys("Return")
        time.sleep(3)
        assert not (tmp_path / "test.db-wal").exists() and (tmp_path / "test.db").read_bytes() == before
        desktop.run("xdotool", "type", PASSPHRASE)
        desktop.keys("Return")
        wait_for("the entry", lambda: sqlcipher(tmp_path / "test.db", key, unlockings, "-readonly") == "first")
        search = ("xdotool", "search", "--onlyvisible", "--name", "Hanoi Lab")
        wait_for("the examiner's window", lambda: desktop.run(*search, check=False) not in ("", desktop.window))
        assert desktop.app.poll() is None


def test_a_session_on_the_page_is_stored_in_a_protected_database(tmp_path, chromium):
    key = protect(tmp_path)
    (tmp_path / "protocol.toml").write_text(ONE_TRIAL)
    command = [*HANOI, "--db", "test.db", *UNLOCK, "serve", "--address", "127.0.0.1:0"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = next(line for line in server.stderr if "Listening" in line).split()[2].rstrip(".")
            link = hanoi(
                tmp_path, "invite", "--participant", CODE, "--protocol", "protocol.toml", "--url", url, *UNLOCK
            )
            with Device(chromium).open(link.strip()) as device:
                device.go_on_to()
                device.tap("AB AC BC")
                attempts = "SELECT count(*) FROM events WHERE kind = 'attempted'"
                wait_for("the moves", lambda: sqlcipher(tmp_path / "test.db", key, attempts, "-readonly") == "3")
        finally:
            server.kill()
    assert readable_files(tmp_path) == []
