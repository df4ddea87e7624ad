"""The preview."""

import hashlib
import json
import os
import re
import shutil
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.helpers import record

PAGE = "/papers/2501.00001/"


def headed(headline, number=1):
    return json.dumps(record(number, pith_extraction__feed_headline=headline))


def shows(words):
    return lambda status, page: words in page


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


def test_other_machines_see_only_what_is_published(site, serve):
    site.add(record(1)).edition("2026-09-07", "-o", "built")
    site.add(record(2)).markdown("pages/plan.md", "zzdraft", title="zzdraft", draft=True)
    server = serve("--host", "0.0.0.0")
    server.address = server.address.replace("0.0.0.0", "127.0.0.1")
    paths = (PAGE, "/papers/2501.00002/", "/plan/")
    assert [server.get(path)[0] for path in paths] == [200, 404, 404]
    assert not re.search("zzdraft|Claim number 2", server.get("/")[1] + server.get("/feed.xml")[1])
    site.write("notes/zzopt-out.md", "+++\nkind = hold\n+++\n")
    assert server.until(PAGE, shows("did not build"))
    assert "zzopt-out" not in server.get(PAGE)[1]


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
        assert server.get(re.findall(r'"stylesheet" href="(/sub/[^"]+)', page)[0])[0] == 200
    site.build("-o", "built", "--drafts", "--base-url", server.address)
    for path in (site.root / "built").rglob("*.*"):
        is_for_sending = path.parent.name == "newsletter"  # test_desk.py compares those
        if path.suffix in (".html", ".xml", ".js", ".md", ".jsonl", ".txt") and not is_for_sending:
            status, text = server.get(f"/sub/{path.relative_to(site.root / 'built').as_posix()}")
            assert status == 200
            assert text.startswith(path.read_text(encoding="utf-8").partition("</body>")[0])


def test_it_serves_each_days_file_that_its_index_lists(site, serve):
    long = "Moss. " * 150_000
    site.lines("reviews/all.jsonl", [record(number, lead=long) for number in range(29)])
    server = serve()
    files = json.loads(server.get("/data/days/index.json")[1])["files"]
    assert [file["name"] for file in files] == ["2026-08-12.jsonl.gz", "2026-08-12-2.jsonl.gz"]
    for file in files:
        response = server.request("GET", f"/data/days/{file['name']}")
        assert response.getheader("Content-Type") == "application/gzip"
        assert hashlib.sha256(response.read()).hexdigest() == file["sha256"]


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
    site.cache_file.write_bytes(site.cache_file.read_bytes().replace(b"00001", b"00002"))
    assert server.get("/papers/2501.00001/")[0] == 200
    site.cache_file.write_bytes(b"no database" * 1000)
    assert server.get("/papers/2501.00001/")[0] == 200
    shutil.rmtree(site.root / ".review-digest-cache")
    site.write("reviews/a.json", json.dumps(record(lead="Saved again.")))
    assert server.until("/papers/2501.00001/", lambda status, page: "Saved again." in page)


def test_a_busy_port_takes_one_line(site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        process = site.add(record()).start("serve", "--port", str(port))
        assert process.communicate() == ("", f"port {port} is busy; choose another with --port\n")
    assert process.returncode == 1


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_it_sees_an_edit_made_through_a_link(site, serve, link):
    elsewhere = site.root / "elsewhere.json"
    elsewhere.write_text(headed("First"))
    site.add(record(2))
    link(elsewhere, site.content / "reviews/a.json")
    server = serve()
    for headline in ("Second words", "Third words"):
        elsewhere.write_text(headed(headline))
        assert server.until(PAGE, shows(headline))


def test_it_follows_a_content_folder_that_is_replaced(site, serve):
    site.write("reviews/a.json", headed("First"))
    server = serve()
    site.content.rename(site.root / "old")
    assert server.until(PAGE, shows("there is no such folder"))
    shutil.copytree(site.root / "old", site.content)
    for headline in ("Second words", "Third words"):
        site.write("reviews/a.json", headed(headline))
        assert server.until(PAGE, lambda _, page, h=headline: h in page and "not build" not in page)


def test_poll_needs_no_events(site, serve):
    site.write("reviews/a.json", headed("First"))
    server = serve("--poll")
    site.write("reviews/a.json", headed("Second words"))
    assert server.until(PAGE, shows("Second words"))
    handles = Path(f"/proc/{server.process.pid}/fd").glob("*")  # on Linux
    assert not any("inotify" in os.path.realpath(handle) for handle in handles)


def test_after_an_edit_each_page_is_what_a_build_writes(site, serve):
    site.add(record(2), record(3)).write("reviews/a.json", headed("First"))
    server = serve()
    site.write("reviews/a.json", headed("Another paper", 4))
    site.build("-o", "built", "--drafts", "--base-url", server.address)
    site.write("reviews/a.json", headed("First again"))
    assert server.until(PAGE, shows("First again"))
    site.write("reviews/a.json", headed("Another paper", 4))
    assert server.until("/", shows("Another paper"))
    for address in ("papers/2501.00003/", "papers/", "stats/", "papers/2501.00004/"):
        built = (site.root / "built" / address / "index.html").read_text(encoding="utf-8")
        assert server.get(f"/{address}")[1].startswith(built.partition("</body>")[0])
    assert server.get(PAGE)[0] == 404


def test_the_warnings_follow_the_page(site, serve):
    site.add(record())
    server = serve()
    site.markdown("pages/more.md", "[Gone](/nowhere/)", title="More")
    assert any("/nowhere/" in line for line in server.process.stderr)


@contextmanager
def mapped_port(address):
    """Another port that leads to the test's server, as `ssh -L` or a container would give."""

    def pump(source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    class Forward(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", urlsplit(address).port)) as inner:
                threading.Thread(target=pump, args=(inner, self.request), daemon=True).start()
                pump(self.request, inner)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Forward) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"127.0.0.1:{server.server_address[1]}"
        finally:
            server.shutdown()


def test_it_reloads_and_links_behind_a_mapped_port(site, serve, tab):
    site.write("reviews/a.json", headed("First"))
    server = serve()
    with mapped_port(server.address) as outer:
        with tab.expect_websocket() as opened:
            tab.goto(f"http://{outer}{PAGE}")
        assert opened.value.url == f"ws://{outer}/livereload"
        site.write("reviews/a.json", headed("Second"))
        expect(tab.locator("h1")).to_have_text("Second", timeout=30_000)
        assert server.address not in tab.content()
        feed = tab.request.get(f"http://{outer}/feed.xml").text()
        assert f"http://{outer}{PAGE}" in feed


@pytest.mark.parametrize("width", [375, 1280])
def test_the_error_leaves_the_navigation_usable(site, serve, tab, width):
    site.add(record())
    server = serve()
    for number in range(40):
        site.write(f"reviews/bad{number}.json", "{")
    assert server.until(PAGE, shows("bad9.json"))
    tab.set_viewport_size({"width": width, "height": 700})
    tab.goto(server.address + PAGE[1:])
    expect(tab.get_by_role("alert")).to_be_in_viewport()
    tab.locator("header").get_by_role("link", name="Issues").click(timeout=10_000)
    tab.locator("footer").get_by_role("link", name="Statistics").click(timeout=10_000)
    expect(tab).to_have_url(server.address + "stats/")
