"""The deployment in `docs/at-home.md`, with that page's own nginx settings, and a printed sheet of links."""

import re
import socket
import subprocess

from browser import PHONE, Device, launch_chromium
from desktop import HANOI, ROOT, read_rows, wait_for

NGINX = ROOT / "target/nginx/usr/sbin/nginx"
ONE_DISK = 'name = "one"\nteaching = false\n[[trials]]\nstart = "A"\ngoal = "C"\n'
STUDY = 'name = "class"\n[[visits]]\nname = "pre"\nprotocol = "quick"\n'


def run(*command, folder):
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True, timeout=120).stdout


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def write_nginx_settings(folder, own_port, hanoi_port):
    documented = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/at-home.md").read_text(), re.DOTALL)[1]
    local = documented.replace("listen 443", f"listen 127.0.0.1:{own_port}").replace(":8340", f":{hanoi_port}")
    local = re.sub(r"/etc/\S+/(\w+\.pem)", rf"{folder}/\1", local)
    temporary = "".join(f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    settings = f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ {temporary}\n{local} }}"
    (folder / "nginx.conf").write_text(settings)


def test_a_session_is_given_over_https_behind_nginx_and_merged_into_the_labs_database(chromium, server):
    folder = server.folder
    port = free_port()
    certificate = ["-keyout", "privkey.pem", "-out", "fullchain.pem", "-subj", "/CN=localhost"]
    run("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *certificate, folder=folder)
    write_nginx_settings(folder, port, server.port)
    nginx = subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "nginx.log"])
    try:
        wait_for("nginx", lambda: is_listening(port))
        link = server.invite(ONE_DISK, url=f"https://127.0.0.1:{port}")
        with Device(chromium, PHONE, ignore_https_errors=True).open(link) as device:
            device.go_on_to()
            device.tap("A")
            server.kill()
            device.tap("C")
            device.sees("There is no connection")
            server.start()
            device.sees("everything is saved")
    finally:
        nginx.terminate()
        nginx.wait()
    assert link.split("/")[-1] not in (folder / "nginx.log").read_text()

    server.hanoi("backup", "from-server.db")
    hanoi = [*HANOI, "--db", "lab.db"]
    run(*hanoi, "merge", "from-server.db", folder=folder)
    run(*hanoi, "export", "--out", "lab", folder=folder)
    [session] = read_rows(folder / "lab/sessions.csv")
    assert (session["status"], session["delivery"], session["problems_solved"]) == ("completed", "home", "1")


def test_the_page_works_where_it_is_no_secure_context(chromium, server):
    """Browsers trust loopback, so a made-up name is mapped to it. This is what a tablet on a hotspot has."""
    browser = launch_chromium(
        chromium.browser_type, "--host-resolver-rules=MAP laptop.test 127.0.0.1", "--no-proxy-server"
    )
    with Device(browser).open(server.invite(ONE_DISK, url=f"http://laptop.test:{server.port}")) as device:
        assert device.page.evaluate("isSecureContext") is False
        device.go_on_to()
        device.tap("AC")
        device.sees("Thank you")
    browser.close()


def test_every_qr_code_of_a_class_of_thirty_can_be_read_and_opens_its_own_test(chromium, server):
    folder = server.folder
    (folder / "study.toml").write_text(STUDY)
    (folder / "roster.csv").write_text("participant\n" + "".join(f"C{number:02}\n" for number in range(30)))
    server.hanoi("study", "load", "study.toml")
    server.hanoi("import", "participants", "roster.csv", "--study", "class")
    server.hanoi("invite", "--study", "class", "--url", server.url, "--out", "sheet.pdf")
    run("pdftoppm", "-png", "-r", "200", "sheet.pdf", "sheet", folder=folder)
    scan = ["zbarimg", "--quiet", "--raw", "--nodbus", "-Sdisable", "-Sqrcode.enable"]
    assert len(set(run(*scan, *folder.glob("sheet-*.png"), folder=folder).split())) == 30

    first_card = ["-x", "0", "-y", "0", "-W", "590", "-H", "620"]
    run("pdftoppm", "-png", "-r", "200", "-singlefile", *first_card, "sheet.pdf", "card", folder=folder)
    with Device(chromium).open(run(*scan, "card.png", folder=folder).strip()) as device:
        device.go_on_to(".film")
    assert [row["participant"] for row in server.export("sessions")] == ["C00"]
