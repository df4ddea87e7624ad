"""`publish` ties each hand-typed note and pick to its review and its words."""

import re
import tomllib

import pytest

from tests.helpers import record, snapshot, with_comments

ID, LATER = record()["id"], record(2)["id"]
FIRST = "referee_report.major_comments[0]"
MONDAY, TUESDAY = "2026-09-07T06:00Z", "2026-09-08T06:00Z"


def front(path):
    return tomllib.loads(path.read_text(encoding="utf-8").split("+++")[1])


def comment(site, anchor):
    return re.search(f'<li id="{anchor}">.*?</li>', site.page().html, re.DOTALL)[0]


def test_a_redaction_stays_with_its_words(site):
    note = site.add(with_comments(1, "zzsecret", "zzplain")).note(
        "note", "", review=ID[:4], redact=[FIRST]
    )
    assert "notes/note.md" in site.edition(MONDAY).out
    assert front(note)["review"] == ID
    site.add(with_comments(1, "zzplain", "zzsecret")).edition(TUESDAY)
    assert site.files_with("zzsecret") == []
    assert "zzplain" in site.page().text


def test_an_allow_lets_no_new_charge_through(site):
    allowed, new = "The zzold data were fabricated.", "The zznew figure is plagiarised."
    site.add(with_comments(1, allowed)).note("note", "", review=ID[:8], allow=[FIRST])
    site.edition(MONDAY)
    site.add(with_comments(1, new, allowed)).edition(TUESDAY)
    assert site.files_with("zznew") == []
    assert allowed in site.page().text


@pytest.mark.parametrize("review", [{}, {"review": ID[:8]}])
@pytest.mark.parametrize(
    "target", [{"comment": "Major 1"}, {"quote": "rusts"}, {"comment": "major-2", "quote": "rusts"}]
)
@pytest.mark.parametrize("kind", [{"kind": "ruling", "finding": "mistaken"}, {"kind": "reply"}])
def test_a_note_stays_with_its_comment_and_keeps_its_feed_entry(site, kind, target, review):
    note = site.note(body="zzsaid", **kind, **target, **review)
    site.add(with_comments(1, "It rusts.", "It leaks.")).build_for_host()
    feed = re.findall("<id>.*?</id>", site.read("corrections/feed.xml"))
    site.edition(MONDAY)
    assert (front(note)["review"], list(front(note)["pins"])) == (ID, ["major-1"])
    site.add(with_comments(1, "It rusts too.", "It leaks.", "It rusts.")).edition(TUESDAY)
    assert "zzsaid" in comment(site, "major-3") and "zzsaid" not in comment(site, "major-1")
    assert re.findall("<id>.*?</id>", site.read("corrections/feed.xml")) == feed


def test_a_verdict_that_was_set_aside_is_not_the_next_one(site):
    site.add(record(verdict="REJECT")).note("ruling", finding="set-aside")
    site.edition(MONDAY)
    assert "Set aside" in site.page().text
    assert "in doubt" in site.add(record(verdict="ACCEPT")).edition(TUESDAY).err
    assert "another verdict" in site.edition(TUESDAY, "--release", record()["id"]).err
    assert "Set aside" not in site.page().text


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("pins", ["", "pins\xa0=\xa0{}\n", "[pins]  # empty\n", 'pins.x = "0"\n'])
def test_the_file_keeps_its_comments_and_the_site_its_bytes(site, line_end, pins):
    typed = (
        f'+++\n# Asked by mail.\npaper = "2501.00001"\nkind = "correction"\ndate = 2026-09-01\n'
        f'review = "{ID[:8].upper()}"  # the first\nredact = "lead"  # rude\n'
        f'comment = "major-1"\n{pins}+++\nSee here.[^1]\n\n[^1]: A footnote.\n\n\n'
    )
    note = site.add(record()).write("notes/a.md", typed.replace("\n", line_end))
    site.edition(MONDAY)
    published, written = site.files(), note.read_text(encoding="utf-8")
    assert set(re.findall("#.*", written)) == set(re.findall("#.*", typed))
    assert {"lead", "major-1"} <= front(note)["pins"].keys()
    site.forget()
    before = snapshot(site.content)
    assert "Tied" not in site.edition(TUESDAY).out
    assert (site.files(), snapshot(site.content)) == (published, before)


@pytest.mark.parametrize("reason", ["waits", "held", "unselected"])
def test_a_review_that_is_off_the_site_is_tied_too(site, reason):
    site.add(record(), record(2))
    if reason == "held":
        site.note("hold", name="hold")
    elif reason == "waits":
        site.settings(wait_days=3650)
    else:
        site.write("site.toml", '[[select]]\npapers = ["2501.00002"]\n')
    note = site.note("note", "", review=ID[:8], redact=["lead"])
    site.edition(MONDAY)
    assert (front(note)["review"], list(front(note)["pins"])) == (ID, ["lead"])


def test_a_guessed_review_is_not_written_down_but_its_words_are(site):
    site.add(with_comments(1, "Old."), with_comments(2, "New.", arxiv_id="2501.00001"))
    note = site.note("reply", comment="major-1")
    for day in (MONDAY, TUESDAY):
        assert "could mean" in site.edition(day).err
    assert "review" not in front(note) and list(front(note)["pins"]) == ["major-1"]


def test_only_a_publish_that_succeeds_changes_a_note(site):
    site.add(record()).note("note", "", review=ID[:8], redact=["lead"])
    site.note("reply", name="on the whole review", review=ID[:8])
    site.note("reply", name="on no comment", comment="major-99")
    before = snapshot(site.content / "notes")
    site.build()
    assert site.problems() and site.status()
    (site.out / "feed.xml").mkdir()
    (site.out / "feed.xml" / "mine.txt").touch()
    site.edition(MONDAY, status=1)
    assert snapshot(site.content / "notes") == before
    site.forget()
    site.edition(MONDAY)
    assert [n for n, data in snapshot(site.content / "notes").items() if data != before[n]] == [
        "note.md"
    ]


@pytest.mark.parametrize(
    "picks",
    [
        'picks = "2501.00001"  # mine\n',
        'picks = [\n  "arXiv:2501.00001v1",  # mine\n  "2501.09999",\n]\n',
        f'picks = [{{paper = "2501.00001", review = "{ID[:3]}", why = "Good."}}]  # mine\n',
        '[[picks]]  # mine\npaper = "2501.00001"\nwhy = """Good.\n\nVery."""\n',
    ],
)
def test_a_pick_stays_with_its_review(site, picks):
    site.add(record(created_at="2026-09-07T01:00Z"))
    issue = site.write("issues/2026-W37.md", f"+++\n{picks}+++\nHello.\n")
    site.edition(MONDAY)
    assert front(issue)["picks"][0]["review"] == ID and "# mine" in issue.read_text()
    site.add(record(2, arxiv_id="2501.00001", created_at="2026-09-08T01:00Z"))
    assert "could mean" not in site.edition(TUESDAY).err
    assert "Claim number 1" in site.read("issues/2026-w37/newsletter/issue.md")


def test_a_draft_and_a_pick_whose_review_may_still_wait_are_left_as_typed(site):
    site.add(record()).edition("2026-09-01T06:00Z")
    site.settings(wait_days=1).add(record(2, arxiv_id="2501.00001"))
    draft = site.markdown("issues/2026-W33.md", picks=["2501.00001"], draft=True)
    issue = site.markdown("issues/2026-W37.md", picks=["2501.00001"])
    site.edition(MONDAY)
    assert front(issue)["picks"] == ["2501.00001"]
    site.edition(TUESDAY)
    assert front(issue)["picks"] == [{"paper": "2501.00001", "review": LATER}]
    assert front(draft)["picks"] == ["2501.00001"]
