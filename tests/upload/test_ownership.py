"""Whose a destination is, how new its site is, and what stays there."""

import json
import shutil

import pytest

from tests.helpers import Site, need, record, snapshot
from tests.upload.conftest import (
    MARK,
    MONDAY,
    TUESDAY,
    copy_of,
    each_tool,
    each_way,
    files_in,
    is_equal,
)

OTHERS = {
    "thesis.tex": b"Years of work",
    "CNAME": b"digest.example",
    ".htaccess": b"Options -Indexes",
    ".index.html.backup": b"By hand",
    ".well-known/acme-challenge/token": b"Proof",
    "second/index.html": b"Another digest",
    f"second/{MARK}": b"Its mark",
}


def refused(site, host):
    """The message of a `publish` that must change nothing, here or there."""
    before = snapshot(site.content), site.files(), host.files()
    result = site.edition(TUESDAY, "--to", host.to, status=1)
    assert (snapshot(site.content), site.files(), host.files()) == before
    assert "--take-over" in result.err
    return result.err


@each_way
def test_a_stale_copy_is_told_to_pull(site, host, tmp_path_factory):
    site.add(record(1, lead="A zzredacted remark."), record(2), record(3))
    site.edition(MONDAY, "--to", host.to)
    copy = copy_of(site, tmp_path_factory.mktemp("copy"))
    site.run("decide", record(1)["id"], "--redact", "lead")
    site.note("hold", name="hold", paper="2501.00002")
    site.note("withdrawal", paper="2501.00003")
    site.add(record(4)).edition(MONDAY)
    site.note("reply", name="reply")
    site.edition(TUESDAY, "--to", host.to)

    message = refused(copy.add(record(5)), host)
    assert "lacks 2 of its editions" in message and "git pull" in message
    assert "discards 2 editions" in copy.edition(TUESDAY, "--to", host.to, "--take-over").out
    assert is_equal(copy, host)


def test_a_reply_alone_makes_another_copy_stale(site, folder, tmp_path_factory):
    site.add(record()).edition(MONDAY, "--to", folder.to)
    copy = copy_of(site, tmp_path_factory.mktemp("copy"))
    copy.edition(MONDAY, "--to", folder.to)
    site.note("reply")
    site.edition(MONDAY, "--to", folder.to)
    assert "lacks 1 of" in refused(copy, folder)


@each_tool
def test_another_site_and_a_first_edition_are_refused(site, host, tmp_path_factory):
    site.add(record(1)).markdown("pages/team.md", "Us.", title="Team")
    site.edition(MONDAY, "--to", host.to)
    site.editions_file.unlink()
    assert "none of its editions" in refused(site, host)
    other = Site(tmp_path_factory.mktemp("other")).add(record(2))
    other.edition(MONDAY)
    assert "none of its editions" in refused(other, host)
    assert "discards 1 edition\n" in other.edition(TUESDAY, "--to", host.to, "--take-over").out
    assert is_equal(other, host)


def test_a_site_may_gain_an_id_and_never_changes_it(site, folder):
    site.add(record()).edition(MONDAY, "--to", folder.to)
    site.settings(id="one").edition(MONDAY, "--to", folder.to)
    assert "another `id`" in refused(site.settings(id="two"), folder)


def test_a_mark_as_destinations_store_it_still_reads_and_tells_nothing(site, folder):
    """This also pins the recipes of its digests."""
    item = {"paper": "2501.00001", "review": record()["id"]}
    kept = {"papers": ["2501.00003", "2501.00002"]}
    line = {"edition": "2026-09-07T06:00:00Z", "published": [item], "kept_back": kept}
    site.settings(id="zzid").add(record()).lines("editions.jsonl", [line | {"site": "AAAA"}])
    stored = {"site": "1151bbd068b8f055", "editions": ["e020f9c52ba094d2"], "names": ["old"]}
    folder.put_all({MARK: json.dumps(stored).encode(), "old/index.html": b"Old"})
    site.edition(TUESDAY, "--to", folder.to)
    assert is_equal(site, folder)
    text = (folder.path / MARK).read_text()
    assert not [word for word in ("zzid", "2501.", "2026-", record()["id"]) if word in text]
    assert set(json.loads(text)["names"]) == {p.name for p in folder.path.iterdir()} - {MARK}


@pytest.mark.parametrize("text", ["", '{"site": "", "editi', "[]"])
def test_a_mark_that_cannot_be_read_is_refused(site, folder, text):
    site.add(record()).edition(MONDAY, "--to", folder.to)
    folder.put(MARK, text)
    assert "cannot be read" in refused(site, folder)
    site.edition(TUESDAY, "--to", folder.to, "--take-over")
    site.edition(TUESDAY, "--to", folder.to)


@pytest.mark.parametrize("kind", ["folder", "bucket"])
def test_a_name_in_the_mark_is_never_a_pattern_or_a_path(site, host):
    site.add(record()).edition(MONDAY, "--to", host.to)
    mark = json.loads(host.files()[MARK])
    mark["names"] += ["*", "..", "", ".well-known", "CNAME", "second/index.html", "t*.tex"]
    host.put_all(OTHERS | {MARK: json.dumps(mark).encode(), "t*.tex": b"Ours"})
    site.edition(MONDAY, "--to", host.to)
    assert is_equal(site, host, beside=OTHERS)


@each_way
def test_all_but_the_sites_own_names_stays(site, host):
    site.add(record(1), record(2)).markdown("pages/team.md", "zzteam", title="Team")
    site.edition(MONDAY, "--to", host.to)
    host.put_all(OTHERS)
    (site.content / "pages/team.md").unlink()
    site.note("hold", paper="2501.00002")
    (site.out / ".well-known").mkdir()
    (site.out / ".well-known/security.txt").write_text("Contact")
    site.edition(TUESDAY, "--to", host.to)
    assert is_equal(site, host, beside=OTHERS) and b"zzteam" not in host.reachable()

    host.put("team/photo.jpg", "The name is free again")
    site.edition(TUESDAY, "--to", host.to)
    assert "team/photo.jpg" in host.files()
    site.markdown("pages/team.md", "zzteam", title="Team")
    assert '"team"' in refused(site, host)


@each_tool
def test_a_place_that_is_not_ours_is_refused_and_take_over_keeps_the_rest(site, host):
    host.put_all(OTHERS | {"papers/mine.pdf": b"In the way"})
    message = refused(site.add(record()), host)
    assert '"thesis.tex"' in message and 'did not put "papers" there' in message
    assert ("loses its history" in message) == (host.tool == "git")
    assert '"thesis.tex"' in site.edition(MONDAY, "--to", host.to, "--take-over").err
    assert is_equal(site, host, beside=OTHERS)


def test_a_place_with_only_the_hosts_files_counts_as_empty(site, branch):
    hosts = {"CNAME": b"digest.example", ".well-known/token": b"Proof"}
    branch.put_all(hosts)
    site.add(record()).edition(MONDAY, "--to", branch.to)
    assert is_equal(site, branch, beside=hosts)


def test_a_well_known_that_is_a_link_stays_one(site, folder, tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("certificates")
    (elsewhere / "token").write_text("Proof")
    site.add(record()).edition(MONDAY, "--to", folder.to)
    (folder.path / ".well-known").symlink_to(elsewhere)
    (site.out / ".well-known").mkdir()
    (site.out / ".well-known/security.txt").write_text("Contact")
    site.edition(MONDAY, "--to", folder.to)
    assert files_in(elsewhere) == {"token": b"Proof", "security.txt": b"Contact"}


@each_tool
def test_an_output_folder_is_ours_and_what_lies_beside_its_site_is_not(site, host):
    site.add(record(1), record(2)).markdown("pages/team.md", "zzteam", title="Team")
    site.build_for_host("-o", "www")
    host.put_all(files_in(site.root / "www") | OTHERS)
    (site.content / "pages/team.md").unlink()
    site.note("hold", paper="2501.00002")
    site.edition(MONDAY, "--to", host.to)
    assert is_equal(site, host, beside=OTHERS) and b"2501.00002" not in host.reachable()


def fill_as_format_3_did(site, host):
    files = files_in(site.out) | OTHERS
    del files[".review-digest-files"]
    host.put_all(files | {MARK: b"Review Digest uploads a site here, and deletes all else.\n"})
    lines = [{key: line[key] for key in line.keys() - {"site"}} for line in site.editions()]
    site.lines("editions.jsonl", lines)


@each_way
def test_a_destination_of_format_3_takes_the_next_upload(site, host):
    site.add(record(1), record(2)).markdown("pages/team.md", "zzteam", title="Team")
    site.edition(MONDAY)
    fill_as_format_3_did(site, host)
    site.forget()
    site.settings(search="off").note("hold", paper="2501.00002")
    site.markdown("pages/team.md", "zzteam", title="Team", draft=True)
    assert '"thesis.tex"' in site.edition(TUESDAY, "--to", host.to).err
    assert is_equal(site, host, beside=OTHERS) and b"2501.00002" not in host.reachable()


def test_a_destination_of_format_3_refuses_a_folder_that_lacks_its_papers(
    site, folder, tmp_path_factory
):
    site.add(record(1)).edition(MONDAY)
    stale = copy_of(site, tmp_path_factory.mktemp("copy"))
    site.add(record(2)).edition(MONDAY)
    fill_as_format_3_did(site, folder)
    assert '"papers/2501.00002/"' in refused(stale, folder)
    site.editions_file.unlink()
    assert "has no editions" in refused(site, folder)


@pytest.mark.parametrize("prefix", ["", "rclone::local:", "rclone:here:"])
def test_the_sites_own_folders_are_no_destination(site, prefix, monkeypatch):
    need("rclone" if prefix else "rsync")
    monkeypatch.setenv("RCLONE_CONFIG_HERE_TYPE", "alias")
    monkeypatch.setenv("RCLONE_CONFIG_HERE_REMOTE", str(site.root))
    before = snapshot(site.add(record()).content)
    for to in (".", "content", "content/www", "public", "public/www"):
        assert "overlaps" in site.edition(MONDAY, "--to", prefix + to, "--take-over", status=1).err
    assert snapshot(site.content) == before


def test_a_content_folder_on_a_host_is_no_destination(site, web_server):
    site.add(record()).markdown("issues/2026-W33.md", "Mine.", title="Moss")
    shutil.copytree(site.content, web_server.path)
    result = site.edition(MONDAY, "--to", web_server.to, "--take-over", status=1)
    assert "a content folder" in result.err and web_server.files() == files_in(site.content)


@pytest.mark.parametrize("kind", ["folder", "bucket"])
def test_what_a_killed_tool_left_goes(site, host):
    host.put_all({f".{MARK}.Xy12ab": b"{", ".review-digest-arriving/.feed.xml.Ab3d": b"zzold"})
    site.add(record()).edition(MONDAY, "--to", host.to)
    host.put_all({"index.html.0a1b2c3d.partial": b"zzold", "film.0a1b2c3d.partial": b"Theirs"})
    site.edition(MONDAY, "--to", host.to)
    assert is_equal(site, host, beside={"film.0a1b2c3d.partial": b"Theirs"})
