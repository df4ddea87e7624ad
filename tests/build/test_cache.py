import random
import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.helpers import Site, record


def work_of(result):
    """The records read and the jobs rendered, as `--verbose` tells them."""
    counts = re.findall(r"(?:records read|stale jobs): ([\d,]+)", result.err)
    return tuple(int(count.replace(",", "")) for count in counts)


def damages(data):
    rng = random.Random(7)
    yield b""
    yield data[: len(data) // 2]
    yield data[::-1]
    yield data.replace(b"00001", b"00002")
    yield data[:18] + b"\xff" + data[19:]  # the header then calls the file read-only
    yield data.replace(b"CREATE TABLE", b"CREATE \xffABLE")
    used = [index for index, byte in enumerate(data) if byte]
    for _ in range(10):
        changed = bytearray(data)
        for index in rng.sample(used, 300):
            changed[index] = rng.randrange(256)
        yield bytes(changed)


@pytest.mark.every_python
def test_a_damaged_cache_is_rebuilt_without_fuss(site):
    first = site.add(record()).build_for_host()
    before, status = site.files(), site.run("status")
    for number, data in enumerate(damages(site.cache_file.read_bytes())):
        site.cache_file.write_bytes(data)
        if number % 2:
            assert site.run("status") == status
        (site.out / "papers/2501.00001/index.html").unlink()
        assert site.build_for_host().err == first.err
        assert site.files() == before


def test_all_commands_share_one_file(site):
    site.add(record(), record(2)).run("status")
    assert work_of(site.build("--verbose"))[0] == 0
    assert work_of(site.build("--verbose", "-o", "other"))[0] == 0
    cache = site.root / ".review-digest-cache"
    assert {path.name for path in cache.rglob("*") if path.is_file()} == {
        ".gitignore",
        site.cache_file.name,
    }


def test_a_fresh_checkout_with_the_cache_and_a_new_install_is_warm(site, tmp_path_factory):
    site.use_examples().build_for_host()
    elsewhere = Site(tmp_path_factory.mktemp("checkout"))
    shutil.copytree(site.root, elsewhere.root, dirs_exist_ok=True, copy_function=shutil.copyfile)
    spoiled = elsewhere.out / "about/index.html"
    spoiled.write_bytes(spoiled.read_bytes().swapcase())
    result = elsewhere.install().build_for_host("--verbose")
    assert " 1 files written" in result.out
    assert elsewhere.files() == site.files()
    # A copied file, such as a font, is known by its stamp, and so is compared again.
    copies = [
        name
        for name, data in site.files().items()
        if data and name.startswith(("static/", "media/"))
    ]
    assert work_of(result) == (0, len(copies) + 1)


def test_a_change_to_the_program_makes_pages_stale(site):
    program = site.add(record()).install()
    program.build()
    program.edit("site_builder/render/filters.py", '"August"', '"Harvest"')
    assert "the program, Python or a library has changed" in program.build("--verbose").err
    assert "12 Harvest 2026" in site.page().text


def test_a_new_stylesheet_leaves_the_words_of_the_index_alone(site, monkeypatch):
    site.add(record()).build_for_host()
    site.write("theme/static/custom.css", "a { color: red }")
    monkeypatch.setattr("site_builder.pages.search_index.files", None)
    assert (
        "the settings, the theme or the navigation has changed"
        in site.build_for_host("--verbose").err
    )
    assert "custom." in site.page().html


def test_an_edit_cuts_few_reviews_into_words_again(site, monkeypatch):
    from site_builder.pages import search_index

    site.lines("reviews/a.jsonl", map(record, range(1, 150)))
    site.build("--jobs", "1")
    sizes, block = [], search_index.block
    monkeypatch.setattr(
        search_index, "block", lambda texts: sizes.append(len(texts)) or block(texts)
    )
    site.lines("reviews/a.jsonl", [record(1, lead="Okapi."), *map(record, range(2, 150))])
    assert work_of(site.build("--jobs", "1", "--verbose"))[0] == 1
    assert len(sizes) == 1 and sizes[0] < 100
    assert any("/words/terms" in name for name in site.files_with("okapi"))


def test_a_new_review_renders_no_older_one_for_lists_and_feeds_again(site, monkeypatch):
    from site_builder.render.renderer import Renderer

    site.add(record(1), record(2)).build_for_host()
    rendered, text = set(), Renderer.text

    def noted(renderer, template, variables):
        if template in ("row.html", "feed_entry.xml", "feed_brief.xml"):
            rendered.add(variables["entry"].card.paper)
        return text(renderer, template, variables)

    monkeypatch.setattr(Renderer, "text", noted)
    site.add(record(3)).build_for_host()
    assert rendered == {"2501.00003"}
    files = site.files()
    site.build_for_host("--clean")
    assert rendered == {"2501.00001", "2501.00002", "2501.00003"} and site.files() == files


def test_a_new_template_reaches_the_rows_that_were_kept(site):
    site.add(record()).build()
    site.write("theme/templates/row.html", "<li>zzrow {{ entry.heading }}</li>")
    site.build()
    assert "papers/index.html" in site.files_with("zzrow Claim number 1")


def test_verbose_names_each_step_and_changes_no_other_output(site):
    quiet = site.add(record()).build("-o", "quiet")
    lines = site.build("--verbose").err.splitlines(keepends=True)
    steps = [line.split()[0] for line in lines if re.match(r"\w+ +\d+\.\d\d s", line)]
    assert steps == ["scan", "load", "render", "commit"]
    assert "".join(line for line in lines if line.startswith("warning")) == quiet.err
    assert "no source and no output has changed" in site.build("--verbose").err


def kept(site):
    with closing(sqlite3.connect(site.cache_file)) as cache:
        return b"".join(value for (value,) in cache.execute("SELECT value FROM item"))


def test_a_build_drops_what_no_record_has_any_more(site):
    secret = record(1, lead="zzsecret", pith_extraction__feed_headline="zzsecret")
    site.add(secret, record(2)).build()
    assert b"zzsecret" in kept(site)
    (site.content / "reviews" / f"{record(1)['id']}.json").unlink()
    site.build()
    assert b"zzsecret" not in kept(site)


def test_clean_keeps_what_another_output_folder_remembers(site):
    site.add(record(1, lead="zzsecret"), record(2))
    note = site.note("hold")
    site.build()
    site.build("-o", "other")
    site.run("clean")
    assert b"zzsecret" not in kept(site)
    note.unlink()
    assert "is published again" in site.build("-o", "other").err


def test_status_works_where_no_cache_can_be_made(site, monkeypatch):
    monkeypatch.setenv("REVIEW_DIGEST_CACHE", str(site.write("../a-file", "")))
    assert "New reviews since 2026-08-12: 1 of 1" in site.add(record()).run("status").out
