"""editions.jsonl: what it does to the site, and how it is read."""

import json
import shutil
import subprocess

import feedparser
import pytest

from tests.helpers import need, record, snapshot

MONDAY, TUESDAY, WEDNESDAY = (f"2026-09-{day:02}T06:00Z" for day in (7, 8, 9))


def again(number, **changes):
    """Another review of the first paper."""
    return record(number, arxiv_id="2501.00001", **changes)


def feed(site):
    return [
        (e.title.split()[2], e.published) for e in feedparser.parse(site.read("feed.xml")).entries
    ]


@pytest.fixture
def live(site):
    site.add(record(1)).edition(MONDAY)
    return site


def test_the_first_edition_moves_nothing_on_a_live_site(site):
    site.use_examples().add(record(1), again(2), record(3), record(4), record(5, created_at=None))
    site.note("hold", review=record(2)["id"], scope="review")
    site.note("reply", "Meant for the held review.", name="reply")
    site.note("withdrawal", name="withdrawal", paper="2501.00003")
    site.note("withdrawal", name="deleted", paper="2501.00009", in_advance=True)
    site.build_for_host()
    before = site.files()
    assert "0 files written" in site.edition(MONDAY).out
    assert site.files() == before
    site.build_for_host("-o", "clean", "--clean")
    assert snapshot(site.root / "clean") == before


def test_only_publish_makes_the_file_and_only_a_change_makes_a_line(site):
    site.run("init", ".")
    site.add(record(1, verdict="Reject: zzwords")).build_for_host()
    site.status()
    assert not site.editions_file.exists()
    site.edition(MONDAY)
    first = site.editions_file.read_bytes()
    assert "nothing else needs an edition" in site.edition(TUESDAY).out
    assert site.editions_file.read_bytes() == first
    site.add(record(2)).edition(WEDNESDAY)
    lines = site.editions_file.read_bytes()
    assert lines.startswith(first) and lines.count(b"\n") == 2
    assert b"zzwords" not in lines and b"Claim" not in lines


def test_a_line_as_editors_have_stored_it_still_reads(site):
    """This also pins the recipe of a record's digest."""
    site.write("reviews/a.json", '{"id": "a", "arxiv_id": "2501.00001", "verdict": "ACCEPT"}')
    item = {
        "paper": "2501.00001",
        "review": "a",
        "digest": "0ESlaJlLsOojcpPv2HlWGQ==",
        "verdict": "ACCEPT",
    }
    site.lines("editions.jsonl", [{"edition": "2026-09-07T06:00:00Z", "published": [item]}])
    site.edition(TUESDAY)
    assert not site.editions()[-1].keys() & {"published", "changed"}
    assert "published 7 September 2026" in site.page().text


def test_a_review_waits_for_an_edition_and_a_redaction_does_not(live):
    live.add(record(2))
    live.run("decide", record(1)["id"], "--redact", "lead")
    result = live.build_for_host("--drafts", "-o", live.out)
    assert "Waiting, and not on the site: 1 review." in result.out
    assert live.files_with("2501.00002") == live.files_with(record()["lead"][:40]) == []
    assert "Waiting" not in live.edition(TUESDAY).out + live.build_for_host().out
    assert live.numbers() == [1, 2]


def test_whatever_changes_the_site_makes_an_edition_and_nothing_else_does(live):
    changes = [
        lambda: live.note("reply"),
        lambda: live.rule("2501.00001", "major-1", "mistaken"),
        lambda: live.lines("papers.jsonl", [{"id": "2501.00001", "title": "Moss"}]),
        lambda: (live.content / "papers.jsonl").unlink(),
    ]
    for count, change in enumerate(changes, 2):
        change()
        live.build_for_host()  # a build in between does not hide the change
        live.edition(TUESDAY)
        assert len({line["site"] for line in live.editions()}) == count
    live.forget()
    assert "nothing else needs an edition" in live.edition(WEDNESDAY).out
    assert len(live.editions()) == count


def test_a_late_review_is_news_and_shows_both_days(live):
    live.add(record(2, created_at="2025-03-01T00:00Z"), record(3, created_at=None)).edition(TUESDAY)
    published = "2026-09-08T06:00:00Z"
    assert feed(live) == [("2", published), ("3", published), ("1", "2026-08-12T00:00:01Z")]
    assert "1 March 2025, published 8 September 2026;" in live.page("papers/2501.00002/").text
    assert "12 August 2026; not human" in live.page().text
    assert "arXiv:2501.00002" in live.page("issues/2026-w37/").text
    assert not (live.out / "issues/2025-w09").exists()
    listed = live.page("papers/").text
    assert listed.index("Claim number 2") < listed.index("Claim number 1")
    rows = map(json.loads, live.read("data/reviews.jsonl").splitlines())
    assert [(row["created_at"][:4], row["published_at"][:10]) for row in rows] == [
        ("2026", "2026-08-12"),
        ("", "2026-09-08"),
        ("2025", "2026-09-08"),
    ]
    # Related reviews are those that were published earlier.
    assert "related" in live.page("papers/2501.00002/").ids
    assert "related" not in live.page().ids


def test_a_late_review_supersedes_no_newer_one(live):
    live.add(again(2, created_at="2026-01-01T00:00Z", verdict="ACCEPT"))
    assert live.status()["rereviews"] == []
    live.edition(TUESDAY)
    assert "Claim number 1" in live.page().text
    assert feed(live)[0][0] == "2"


def test_a_feed_keeps_an_edition_whose_upload_may_have_failed(live):
    live.lines("reviews/many.jsonl", map(record, range(2, 55)))
    live.edition(TUESDAY)
    live.add(record(55)).edition("2026-09-20")
    assert len(feed(live)) == 54


def test_a_note_means_the_review_that_was_public_on_its_day(live):
    live.add(again(2, created_at="2026-09-01T00:00Z"))
    live.note("reply", "zzfirst", date="2026-09-07")
    live.note("reply", "zzsecond", name="named", date="2026-09-07", review=record(2)["id"])
    live.build_for_host()
    assert "zzfirst" in live.page().text and live.files_with("zzsecond") == []
    live.edition(WEDNESDAY)
    earlier = live.page(f"papers/2501.00001/{record(1)['id'][:8]}/")
    assert "zzfirst" in earlier.text and "zzsecond" not in earlier.text
    assert "note-1" in live.page().ids and "note-2" not in live.page().ids


def test_a_released_review_is_news_unless_it_was_published_before(live):
    holds = [live.note("hold"), live.note("hold", name="second", paper="2501.00002")]
    live.add(record(2)).edition(TUESDAY)
    assert live.numbers() == []
    for hold in holds:
        hold.unlink()
    live.edition(WEDNESDAY, "--release", "2501.00001", "--release", "2501.00002")
    assert feed(live) == [("2", "2026-09-09T06:00:00Z"), ("1", "2026-08-12T00:00:01Z")]


def test_a_review_that_was_never_published_gets_no_tombstone(live):
    before = live.files()
    live.add(record(2)).note("withdrawal", paper="2501.00002")
    live.edition(TUESDAY)
    assert live.files() == before


def test_a_tombstone_stays_when_its_record_is_replaced(live):
    live.note("withdrawal", "zzreason")
    shutil.rmtree(live.content / "reviews")
    live.add(again(2)).edition(TUESDAY)
    assert "zzreason" in live.page().text


def test_a_pick_of_a_waiting_review_is_left_out(live):
    pick = f'{{paper = "2501.00001", review = "{record(2)["id"]}", why = "zzwhy"}}'
    live.add(again(2)).write("issues/2026-W37.md", f"+++\npicks = [{pick}]\n+++\n")
    assert "is not published yet" in live.build_for_host().err
    assert live.files_with("zzwhy") == []
    live.edition(TUESDAY)
    assert "zzwhy" in live.page("issues/2026-w37/").text


def test_select_goes_by_the_published_reviews(site):
    site.write("site.toml", 'wait_days = {accept = 2}\n[[select]]\nverdicts = ["accept"]\n')
    site.add(record(1, verdict="ACCEPT"), record(2, verdict="REJECT")).edition(MONDAY)
    site.add(again(3, verdict="REJECT"), record(4, arxiv_id="2501.00002", verdict="ACCEPT"))
    site.build_for_host()
    assert site.numbers() == [1]
    site.edition(TUESDAY)
    assert site.numbers() == []
    site.edition("2026-09-14")
    assert feed(site) == [("4", "2026-09-14T00:00:00Z"), ("2", "2026-09-14T00:00:00Z")]


def test_a_record_under_a_new_id_keeps_its_day_and_a_reused_id_does_not(live):
    live.add(record(2)).edition(TUESDAY)
    shutil.rmtree(live.content / "reviews")
    live.add(record(2, id="renamed"), record(3, id=record(1)["id"]))
    live.build_for_host("--allow-shrink")
    assert live.numbers() == [2]
    live.edition(WEDNESDAY, "--release", "2501.00001")
    assert feed(live) == [("3", "2026-09-09T06:00:00Z"), ("2", "2026-09-08T06:00:00Z")]


@pytest.mark.parametrize("fault", ["record", "template", "obstacle"])
def test_a_failed_build_makes_no_edition(live, fault):
    before = live.editions_file.read_bytes()
    live.add(record(2))
    if fault == "record":
        live.write("reviews/bad.json", "{")
    elif fault == "template":
        live.write("theme/templates/row.html", "{{ entry.nothing.at_all }}")
    else:
        (live.out / "papers" / "2501.00002").write_text("Mine")
    live.edition(TUESDAY, status=1)
    assert live.editions_file.read_bytes() == before
    live.editions_file.unlink()
    live.edition(TUESDAY, status=1)
    assert not live.editions_file.exists()


def test_no_edition_is_dated_before_the_last(live):
    live.add(record(2))
    assert "--at is before the last edition" in live.edition("2026-09-06", status=1).err
    assert "still to come" in live.edition("2999-01-01", status=1).err
    assert 2 not in live.numbers()
    live.lines("editions.jsonl", [*live.editions(), {"edition": "2999-01-01T00:00:00Z"}])
    assert "ahead of this clock" in live.add(record(3)).run("publish").err
    assert live.editions()[-1]["edition"] == "2999-01-01T00:00:00Z"
    for flags in (["--drafts"], ["--at", "soon"], ["--at", "0001-01-01"]):
        assert live.run("publish", *flags).status == 2


@pytest.mark.parametrize(
    "line",
    [
        b'{"edition": "2026-09-08T06:00:00Z", "published": [{"paper": "25',
        b"{}",
        b"[]",
        b'{"edition": "yesterday"}',
        b'{"edition": "0001-01-01T00:00:00Z"}',
        b'{"edition": "2026-09-08T06:00:00Z", "left": ["\xff"]}',
        b"\0" * 40,
        b'{"x":' + b"[" * 100_000,
    ],
    ids=range(8),
)
def test_a_bad_line_stops_every_build_and_is_named(live, line):
    before, text = live.files(), live.editions_file.read_bytes() + line
    live.editions_file.write_bytes(text)
    live.add(record(2))
    for command in ("build", "publish"):
        result = live.run(command, "--keep-going")
        assert result.status == 1 and "editions.jsonl:2: this line is torn" in result.err
    assert live.run("status").status == 1
    assert (live.files(), live.editions_file.read_bytes()) == (before, text)


def test_an_emptied_lost_or_misplaced_file_is_noticed(live):
    text = live.editions_file.read_bytes()
    live.editions_file.write_bytes(b"")
    assert "it holds no edition" in live.build(status=1).err
    live.editions_file.unlink()
    for name in ("edition.jsonl", "reviews/editions.jsonl"):
        misplaced = live.write(name, text)
        assert "these are editions" in live.build("--keep-going", status=1).err
        misplaced.unlink()
    assert "the last build had an editions.jsonl" in live.build().err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_file_reads_and_grows_as_a_text_editor_saves_it(live, encoding):
    before, text = live.files(), live.editions_file.read_text()
    live.editions_file.write_bytes(f"\r\n{text.strip()}".encode(encoding))
    live.build_for_host()
    assert live.files() == before
    live.add(record(2)).edition(TUESDAY)
    assert "Waiting" not in live.build_for_host("--clean").out
    assert live.numbers() == [1, 2]


def test_a_file_of_records_by_that_name_is_still_read_as_records(site):
    text = site.lines("editions.jsonl", [record(1)]).read_bytes()
    site.build_for_host()
    assert site.numbers() == [1]
    assert "give it another name" in site.edition(MONDAY, status=1).err
    assert site.editions_file.read_bytes() == text


@pytest.mark.parametrize("has_attributes", [True, False])
def test_two_copies_that_git_has_merged_still_read(live, has_attributes):
    def git(*args):
        identity = ["-c", "user.name=Editor", "-c", "user.email=editor@example.org"]
        return subprocess.run([need("git"), *identity, *args], cwd=live.root, capture_output=True)

    def commit():
        git("add", "content", ".gitattributes")
        assert git("commit", "--message", "Publish").returncode == 0

    live.run("init", ".")
    if not has_attributes:
        (live.root / ".gitattributes").write_text("")
    git("init", "--initial-branch", "main")
    commit()
    git("switch", "--create", "laptop")
    live.add(record(2), record(3)).edition(TUESDAY)
    commit()
    git("switch", "main")
    live.add(record(2), record(4)).edition(WEDNESDAY)
    commit()
    assert (git("merge", "laptop").returncode == 0) == has_attributes
    assert ("marked a conflict" in live.build_for_host().err) != has_attributes
    days = [(number, published[:10]) for number, published in feed(live)]
    assert days[:3] == [("4", "2026-09-09"), ("3", "2026-09-08"), ("2", "2026-09-08")]


def test_a_record_of_the_future_takes_the_time_of_the_first_edition(site):
    site.add(record(1, created_at="2062-08-12")).edition(MONDAY)
    site.add(record(2)).edition(TUESDAY)
    assert feed(site) == [("2", "2026-09-08T06:00:00Z"), ("1", "2026-09-07T06:00:00Z")]
    front = site.page("").text
    assert front.index("Claim number 2") < front.index("Claim number 1")
    assert not list(site.out.glob("issues/2062*"))
