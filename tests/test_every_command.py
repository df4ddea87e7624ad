"""One editor's morning, through every command. CI runs this on the newest Python too."""

import json
import re

import pytest

from tests import pdfs
from tests.arxiv_server import stand_in
from tests.conftest import serving
from tests.helpers import BASE, broken_links, record
from tests.preview.conftest import Server

pytestmark = pytest.mark.every_python


def test_each_command_does_its_job(site):
    called = {"serve"}

    def command(*args):
        called.add(args[0])
        process = site.start(*args)
        out, errors = process.communicate()
        assert process.returncode == 0, errors
        return out

    command("init", ".")
    site.use_examples().add(record(lead="The zzcharge data were fabricated."))
    (site.root / "decisions.csv").write_text("paper_id,decision\n2501.00001,Accept\n")
    command("import", "decisions", "decisions.csv", "--venue", "Moss 2026")
    with serving(stand_in()) as origin:
        command("papers", "fetch", "--api-url", origin)
    assert "Located 1 of 1" in site.locate({"2501.00001v1": pdfs.paper().data}).out
    [charge] = [
        charge
        for charge in json.loads(command("status", "--format", "json"))["charges"]
        if charge["paper"] == "2501.00001"
    ]
    server = Server(site)
    try:
        assert "zzcharge" in server.get("/_desk/")[1]
        assert "Title of 2501.00001" in server.get("/papers/2501.00001/")[1]
    finally:
        server.stop()
    command("decide", charge["review"], "--redact", charge["field"])
    command("note", "ruling", "2501.00001", "--finding", "set-aside", "--text", "A misreading.")
    assert "2026-W32.md" in command("issue", "new", "2026-W32")
    assert "Errors: 0" in command("check")
    command("build", "--base-url", BASE)
    assert "Accepted by Moss 2026" in site.page().text
    assert "Set aside by the editor" in site.page().text
    assert site.files_with("zzcharge") == broken_links(site.out) == []
    command("publish")
    site.settings(wait_days=7).add(record(2))
    command("save", record(2)["id"], "-o", "copy.html")
    assert "Claim number 2" in (site.root / "copy.html").read_text(encoding="utf-8")
    assert "Still waiting: 1 review." in command("publish")
    command("clean")
    assert not site.out.exists()
    assert called == set(re.findall(r"^    (\w+) ", site.run("--help").out, re.MULTILINE))
