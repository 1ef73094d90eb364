"""A protected database, read from outside with SQLCipher's own shell."""

import subprocess

from desktop import HANOI, Desktop, read_rows

PASSPHRASE = "four words will do"
UNLOCK = ("--passphrase-file", "passphrase.txt")


def protect(folder, database="test.db"):
    """Gives the recovery key."""
    (folder / "passphrase.txt").write_text(PASSPHRASE)
    command = [*HANOI, "--db", database, "encrypt", "--user", "first", *UNLOCK]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout.strip()


def sqlcipher(path, recovery_key, statement, *flags):
    """Follows the steps of docs/protection.md. Gives the last line that is printed."""
    script = f"PRAGMA key = \"x'{recovery_key.replace('-', '')}'\";\n{statement};"
    done = subprocess.run(["sqlcipher", *flags, path], input=script, capture_output=True, text=True, check=False)
    return (done.stderr or done.stdout).strip().splitlines()[-1]


class ProtectedDesktop(Desktop):
    def __init__(self, folder, *arguments, **options):
        self.recovery_key = protect(folder)
        super().__init__(folder, *arguments, **options)

    def open(self, *arguments):
        super().open(*UNLOCK, *arguments)

    def count(self, kind):
        statement = f"SELECT count(*) FROM events WHERE kind = '{kind}'"
        answer = sqlcipher(self.folder / "test.db", self.recovery_key, statement, "-readonly")
        return int(answer) if answer.isdigit() else 0

    def export(self, table):
        self.run(*HANOI, "export", "--db", "test.db", *UNLOCK, "--out", "tables", "--include-notes")
        return read_rows(self.folder / "tables" / f"{table}.csv")
