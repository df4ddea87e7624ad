"""The preview."""

import http.client
import json
import queue
import signal
import socket
import threading
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.helpers import record


class Server:
    def __init__(self, site):
        self.process = site.start("serve", "--port", "0")
        self.lines = queue.Queue()
        threading.Thread(target=lambda: [*map(self.lines.put, self.process.stdout)]).start()
        self.address = self.wait_for("Preview at").split()[2]

    def wait_for(self, start):
        while not (line := self.lines.get(timeout=60)).startswith(start):
            pass
        return line

    def get(self, path):
        connection = http.client.HTTPConnection(urlsplit(self.address).netloc, timeout=60)
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.getheader("Location") or response.read().decode()

    def until(self, path, holds):
        for _ in range(600):
            if holds(*self.get(path)):
                return True
            time.sleep(0.05)
        return False


@pytest.fixture
def serve(site):
    servers = []
    yield lambda: servers.append(Server(site)) or servers[-1]
    for server in servers:
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
        assert "Traceback" not in server.process.stderr.read()
    assert not site.out.exists()


def test_the_browser_sees_the_edit_the_error_and_the_recovery(site, serve, tab):
    site.write("reviews/a.json", json.dumps(record()))
    tab.goto(serve().address + "papers/2501.00001/")
    patient = {"timeout": 30_000}

    def save(headline):
        site.write("reviews/a.json", json.dumps(record(pith_extraction__feed_headline=headline)))
        expect(tab.locator("h1")).to_have_text(headline, **patient)

    save("Edited")
    site.write("reviews/a.json", "{")
    expect(tab.get_by_role("alert")).to_contain_text("a.json:1", **patient)
    expect(tab.locator("h1")).to_have_text("Edited")
    save("Mended")
    expect(tab.get_by_role("alert")).to_have_count(0)

    site.write("theme/templates/paper.html", "\n{{ nothing }}")
    expect(tab.get_by_role("alert")).to_contain_text("paper.html:2", **patient)
    expect(tab.locator("h1")).to_have_text("Mended")
    (site.content / "theme/templates/paper.html").unlink()
    expect(tab.get_by_role("alert")).to_have_count(0, **patient)

    site.write("theme/static/custom.css", "h1 { color: rgb(1, 2, 3) }")
    expect(tab.locator("h1")).to_have_css("color", "rgb(1, 2, 3)", **patient)


def test_it_serves_what_a_build_writes_as_a_host_would(site, serve):
    site.settings(base_url="https://digest.example/sub/").add(record())
    site.markdown("issues/2026-W33.md", "A draft's words.", draft=True)
    server = serve()
    assert server.get("/") == (302, "/sub/")
    assert server.get("/sub/papers?x=1") == (302, "/sub/papers/?x=1")
    assert "A draft's words." in server.get("/sub/issues/2026-w33/")[1]
    for path in ("/sub/no/such/", "/papers/", "/sub/../content/site.toml", "/sub/static/%2e%2e/x"):
        status, page = server.get(path)
        assert status == 404
        assert 'href="/sub/static/style.css"' in page
    site.build("-o", "built", "--drafts", "--base-url", server.address)
    for path in (site.root / "built").rglob("*.*"):
        if path.suffix in (".html", ".xml", ".js", ".md", ".jsonl"):
            status, text = server.get(f"/sub/{path.relative_to(site.root / 'built').as_posix()}")
            assert status == 200
            assert text.startswith(path.read_text(encoding="utf-8").partition("</body>")[0])


def test_eight_files_make_one_rebuild_and_every_kind_of_change_is_seen(site, serve):
    site.add(record())
    server = serve()
    site.write("reviews/0.json", json.dumps(record(10)))
    server.wait_for("Rebuilt 2 ")
    texts = {number: json.dumps(record(number)) for number in range(2, 10)}
    for number, text in texts.items():
        site.write(f"reviews/{number}.json", text)
    assert server.wait_for("Rebuilt").startswith("Rebuilt 10 ")
    (site.content / "reviews/2.json").rename(site.content / "reviews/2.off")
    assert server.wait_for("Rebuilt").startswith("Rebuilt 9 ")
    (site.content / "reviews/3.json").unlink()
    assert server.wait_for("Rebuilt").startswith("Rebuilt 8 ")
    assert server.get("/papers/2501.00003/")[0] == 404


def test_it_starts_on_broken_content_and_outlives_a_lost_cache(site, serve):
    site.write("reviews/a.json", "{")
    server = serve()
    assert "a.json:1" in server.get("/")[1]
    site.write("reviews/a.json", json.dumps(record()))
    assert server.until("/", lambda status, page: "Claim number 1" in page)
    for pack in (site.root / ".review-digest-cache").glob("*/packs/*"):
        pack.unlink()
    assert server.get("/papers/2501.00001/")[0] == 200


def test_a_busy_port_takes_one_line(site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        process = site.add(record()).start("serve", "--port", str(port))
        assert process.communicate() == ("", f"port {port} is busy; choose another with --port\n")
    assert process.returncode == 1
