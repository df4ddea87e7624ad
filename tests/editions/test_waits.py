"""Time for the authors: `wait_days`, an early release, and a hold on an author."""

import pytest

from tests.arxiv_server import stand_in
from tests.conftest import serving
from tests.helpers import record

DAY = "2026-09-{:02}T06:00Z".format
VERDICTS = {2: "REJECT", 3: "ACCEPT", 4: "Strong reject", 5: "UNVERDICTED"}


def waiting(site, day):
    return {int(item["paper"][5:]): item["until"] for item in site.status("--at", day)["waiting"]}


@pytest.fixture
def live(site):
    site.add(record(1)).edition(DAY(1))
    return site


@pytest.mark.parametrize(
    ("typed", "days"),
    [
        ("wait_days = 3", {2: 3, 3: 3, 4: 3, 5: 3}),
        ('wait_days = "3"', {2: 3, 3: 3, 4: 3, 5: 3}),
        ("wait_days = {reject = 7}", {2: 7, 4: 7}),
        ("[wait_days]\nREJECT = 7\nAccept = 0\nother = 1", {2: 7, 4: 1, 5: 1}),
        ("wait_days = 0", {}),
    ],
)
def test_a_wait_goes_by_the_verdict_from_the_minute_that_publish_saw_it(live, typed, days):
    live.write("site.toml", typed)
    live.add(*(record(number, verdict=verdict) for number, verdict in VERDICTS.items()))
    live.edition("2026-09-10T23:59Z")
    assert waiting(live, DAY(10)) == {n: f"2026-09-{10 + wait}" for n, wait in days.items()}
    for day in (11, 12, 13, 16, 17):
        live.edition(f"2026-09-{day}T23:58Z")
        assert live.numbers() == [n for n in range(1, 6) if 10 + days.get(n, 0) < day]
        live.edition(f"2026-09-{day}T23:59Z")
        assert live.numbers() == [n for n in range(1, 6) if 10 + days.get(n, 0) <= day]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("wait_days = {rejected = 7}", 'did you mean "reject"'),
        ("wait_days = -1", "site.toml:1: wait_days: a number will not do"),
        ("wait_days = {reject = 99999999}", "from 0 to 3,650"),
        ('wait_days = "a week"', "expected a number"),
        ("wait_days = {reject = 7, Reject = 1}", "twice"),
        ("wait_day = 7", 'did you mean "wait_days"'),
    ],
)
def test_a_mistyped_wait_stops_publish(site, typed, message):
    site.add(record()).write("site.toml", typed)
    assert message in site.edition(DAY(1), "--keep-going", status=1).err
    assert not site.editions_file.exists()


def test_without_editions_a_wait_stops_the_build(site):
    site.add(record(1)).write("settings.toml", "wait_days = 7")
    assert "these are settings" in site.build(status=1).err
    (site.content / "settings.toml").rename(site.content / "site.toml")
    assert "run `review-digest publish`" in site.build("--keep-going", status=1).err
    assert site.problems("edition") and not site.out.exists()


def test_the_first_edition_keeps_back_only_what_the_wait_still_covers(site):
    created = {1: "2026-09-03", 2: "2026-09-04", 3: None, 4: "2030-01-01"}
    site.settings(wait_days=7).add(*(record(n, created_at=day) for n, day in created.items()))
    expected = {2: "2026-09-11", 3: "2026-09-17", 4: "2026-09-17"}
    assert waiting(site, DAY(10)) == expected
    site.edition(DAY(10))
    assert (site.numbers(), waiting(site, DAY(10))) == ([1], expected)
    site.edition(DAY(12))
    assert "4 September 2026, published 12 September" in site.page("papers/2501.00002/").text


def test_a_new_site_on_which_everything_waits_is_built(site):
    site.settings(wait_days=7).add(record(1)).edition("2026-08-13")
    assert site.files_with("2501.00001") == []
    site.edition("2026-08-19T00:01Z")
    assert site.numbers() == [1]


def test_one_review_is_released_early_and_no_other_guard_with_it(live):
    live.settings(wait_days=7).add(record(2), record(3), record(4)).note("hold", paper="2501.00004")
    before = live.editions_file.read_bytes()
    assert "is held" in live.edition(DAY(2), "--release", record(4)["id"], status=1).err
    assert "no review" in live.edition(DAY(2), "--release", "zz", status=1).err
    assert live.editions_file.read_bytes() == before
    for _ in range(2):  # as after a failed upload
        live.edition(DAY(2), "--release", record(2)["id"][:8])
        assert live.numbers() == [1, 2]


def by(site, *authors):
    site.add(*(record(number) for number in range(1, len(authors) + 1)))
    lines = enumerate(authors, 1)
    site.lines(
        "papers.jsonl", ({"id": f"2501.{n:05}", "title": "T", "authors": a} for n, a in lines)
    )


def hold(site, author="Zoë Exämple-Test", **front):
    return site.markdown("notes/opt-out.md", kind="hold", author=author, **front)


def test_a_hold_on_an_author_covers_each_spelling_and_names_near_ones(site):
    same = ["Bo Other, ZOE EXAMPLE-TEST", 'Zo\\"e Ex\\"ample Test and Bo Other']
    same += [["Example-Test, Zoë"], "Zoe\u0308 Example-Test (Some University)"]
    by(site, *same, "Z. Example-Test", "Zara Example-Test", "Zoe Other, Bo Example-Test")
    hold(site)
    warnings = site.build_for_host().err
    assert site.numbers() == [6, 7]
    assert 'its author "Z. Example-Test" may be' in warnings
    assert site.status()["held"] == [f"2501.0000{number}" for number in (1, 2, 3, 4)]
    assert "Papers that it holds: 2501.00001, 2501.00002" in site.run("status").out
    site.note("hold", paper="2501.00005")
    assert "in doubt" not in site.build_for_host().err


@pytest.mark.parametrize("has_editions", [False, True])
def test_a_paper_waits_while_its_authors_are_unknown(site, has_editions):
    by(site, "Bo Other", "", "Bo Other et al.", "Anonymous Authors")
    if has_editions:
        site.edition(DAY(1))
    hold(site)
    assert "until their authors are known: 3 (2501.00002" in site.build_for_host().err
    assert site.numbers() == [1]
    assert waiting(site, DAY(2)) == {2: None, 3: None, 4: None}
    assert "are unknown" in site.edition(DAY(2), "--release", record(2)["id"], status=1).err
    by(site, "Bo Other", "Bo Other", "Bo Other, Zoe Example-Test", "Cy Third")
    site.build_for_host()
    assert site.numbers() == [1, 2, 4]


def test_papers_fetch_asks_for_the_authors_that_a_hold_needs(live):
    live.add(record(2)).lines("papers.jsonl", [{"id": "2501.00002", "title": "Typed by hand"}])
    hold(live, in_advance=True)
    with serving(stand_in()) as origin:
        assert "Fetched 2 of 2" in live.run("papers", "fetch", "--api-url", origin).out
    live.edition(DAY(2))
    assert live.numbers() == [1, 2]


@pytest.mark.parametrize(
    ("front", "message"),
    [
        ({"kind": "reply", "author": "Ann Example"}, "only a hold can name an author"),
        ({"kind": "hold", "author": "Ann Example", "paper": "2501.00001"}, "names both"),
        ({"kind": "hold", "author": "Ann Example and Bo Other"}, "not one person's name"),
        ({"kind": "hold", "author": "Ann Example, Bo Other"}, "not one person's name"),
        ({"kind": "hold", "author": "?"}, "not one person's name"),
    ],
)
def test_a_hold_on_an_author_fails_closed(site, front, message):
    site.add(record()).markdown("notes/a.md", **front)
    assert message in site.build("--keep-going", status=1).err


def test_a_misplaced_hold_on_an_author_stops_the_build(site):
    site.add(record()).markdown("pages/a.md", kind="hold", author="Ann Example")
    assert "this is a note" in site.build("--keep-going", status=1).err


def test_a_reply_may_still_cite_a_work_in_bibtex(site):
    site.add(record()).note("reply", "```\n@misc{a,\nauthor = {Ann Example}\n}\n```")
    site.build()
    assert "author = {Ann Example}" in site.page().text


@pytest.mark.parametrize("is_published", [False, True])
@pytest.mark.parametrize(
    "change",
    [{"verdict": "CONDITIONAL"}, {"referee_report__minor_comments": [{"comment": "zznew"}]}],
)
def test_a_wait_begins_again_with_another_verdict_or_comment(live, change, is_published):
    live.settings(wait_days=3).add(record(2)).edition(DAY(2))
    live.edition(DAY(5 if is_published else 4))
    live.add(record(2, lead="zzchanged", **change)).build_for_host()
    assert live.files_with("zzchanged") == []
    for day in (6, 8):
        assert live.edition(DAY(day), "--quiet").out == ""
        assert live.files_with("Claim number 2") == [] and waiting(live, DAY(day)) == {
            2: "2026-09-09"
        }
        assert bool(live.files_with("being revised")) == is_published
    live.edition(DAY(9))
    assert f"published {5 if is_published else 9} September" in live.page("papers/2501.00002/").text
    before = live.files()
    live.build_for_host("--clean")
    assert live.files() == before


def test_other_changes_and_a_new_order_of_comments_need_no_wait(live):
    comments = record()["referee_report"]["major_comments"][::-1]
    live.settings(wait_days=3).add(
        record(lead="zzchanged", referee_report__major_comments=comments)
    )
    live.edition(DAY(2))
    assert "zzchanged" in live.page().text


def test_a_wait_begins_again_when_a_hold_ends_unless_the_review_was_published(live):
    live.settings(wait_days=3).add(record(2))
    holds = [live.note("hold", name=f"h{n}", paper=f"2501.0000{n}") for n in (1, 2)]
    live.edition(DAY(2))
    for note in holds:
        note.unlink()
    live.edition(DAY(10), "--release", "2501.00001", "--release", record(2)["id"])
    assert (live.numbers(), waiting(live, DAY(10))) == ([1], {2: "2026-09-13"})
    live.edition(DAY(13))
    assert live.numbers() == [1, 2]
