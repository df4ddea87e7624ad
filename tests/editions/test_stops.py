"""An edition is not undone by accident: what stops `build` and `publish`, and the ways on."""

import json
import shutil

import pytest

from tests.helpers import BASE, record, snapshot

DAY = "2026-09-{:02}T06:00Z".format
PAPER, ID = "2501.00001", record()["id"]
GUARDS = {
    "redaction": ("decide", ID, "--redact", "lead"),
    "hold": ("note", "hold", PAPER),
    "hold of a review": ("note", "hold", ID),
    "hold of an author": ("note", "hold", "--author", "Ann Example"),
    "withdrawal": ("note", "withdrawal", ID, "--text", "A reason."),
}
NOTES = {
    "reply": ("note", "reply", ID, "--comment", "major-1", "--text", "zznote"),
    "correction": ("note", "correction", ID, "--text", "zznote"),
    "ruling": ("note", "ruling", ID, "--finding", "set-aside", "--text", "zznote"),
}


@pytest.fixture
def live(site):
    site.add(record(1, lead="The zzsecret is here."), record(2))
    authors = {PAPER: "Ann Example", "2501.00002": "Bo Other"}
    site.lines("papers.jsonl", ({"id": paper, "authors": name} for paper, name in authors.items()))
    site.edition(DAY(1))
    return site


def publish_with(site, words, day=2):
    assert site.run(*words).status == 0
    site.edition(DAY(day))


def lose_notes(site):
    shutil.rmtree(site.content / "notes")


def path_of(site, number):
    return site.content / "reviews" / f"{record(number)['id']}.json"


def stopped(site, *flags):
    """Both commands stop, and change nothing. Gives the message of `publish`."""
    before = site.files(), snapshot(site.content)
    site.build("--keep-going", *flags, status=1)
    message = site.edition(DAY(20), "--keep-going", *flags, status=1).err
    assert (site.files(), snapshot(site.content)) == before
    return message


@pytest.mark.parametrize("guard", GUARDS)
def test_what_was_kept_back_returns_only_when_it_is_released(live, guard):
    publish_with(live, GUARDS[guard])
    lose_notes(live)
    shutil.rmtree(live.root / ".review-digest-cache")
    message = stopped(live, "--allow-shrink", "--release", "2501.00002")
    assert PAPER in message and f"--release={ID}" in message and "zzsecret" not in message
    assert live.needs() == [("returning", 1)] and live.run("check").status == 1

    live.build("--release", ID[:8])
    assert live.files_with("zzsecret")
    live.build(status=1)  # that lasted one run
    live.edition(DAY(3), "--release", PAPER)
    assert list(live.editions()[-1]["released"].values()) == [PAPER]
    live.forget()
    live.build()
    assert live.files_with("zzsecret")

    publish_with(live, GUARDS[guard], 4)  # and that release is spent
    lose_notes(live)
    stopped(live)


@pytest.mark.parametrize("guard", GUARDS)
def test_a_release_overrides_no_note(live, guard):
    publish_with(live, GUARDS[guard])
    live.edition(DAY(3), "--release", ID, status=int(guard != "redaction"))
    assert live.files_with("zzsecret") == []


@pytest.mark.parametrize("guard", GUARDS)
@pytest.mark.parametrize("changes", [{"id": "new"}, {"id": "new", "falsifier": "Another."}])
def test_notes_and_ids_that_are_lost_together_let_nothing_out(live, guard, changes):
    publish_with(live, GUARDS[guard])
    lose_notes(live)
    path_of(live, 1).unlink()
    live.add(record(1, lead="The zzsecret is here.", **changes))
    assert live.run("publish", "--quiet").status in (1, 4)
    assert live.files_with("zzsecret") == []


def test_one_lost_redaction_of_two_is_noticed_in_a_changed_record(live):
    live.note("note", "", "kept", review=ID, redact=["falsifier"])
    lost = live.note("note", "", "lost", review=ID, redact=["lead"])
    live.edition(DAY(2))
    live.add(record(1, lead="The zzsecret is here.", confidence="LOW")).edition(DAY(3))
    lost.unlink()
    live.add(record(1, lead="The zzsecret is here.", confidence="HIGH"))
    assert "its lead was redacted" in stopped(live)


def test_a_redaction_that_is_lost_during_a_hold_is_noticed_when_the_hold_ends(live):
    redaction, hold = live.note("note", "", "r", review=ID, redact=["lead"]), live.note("hold")
    live.edition(DAY(2))
    redaction.unlink()
    live.edition(DAY(3))
    hold.unlink()
    assert "it had text redacted (lead)" in stopped(live)


def test_a_lost_hold_that_was_written_in_advance_stops_the_paper_when_it_comes(live):
    for words in (["2501.00003"], ["--author", "Cy Third"]):
        assert live.run("note", "hold", *words).status == 1
        assert live.run("note", "hold", *words, "--in-advance").status == 0
    assert live.edition(DAY(2), "--quiet").out == ""
    lose_notes(live)
    live.edition(DAY(3))
    live.add(record(3), record(4)).lines(
        "papers.jsonl", [{"id": "2501.00004", "authors": "Cy Third"}]
    )
    assert sorted(live.needs()) == [("returning", 3), ("returning", 4)]


def test_a_sibling_of_a_held_review_goes_out_without_a_word(live):
    live.settings(wait_days=2).add(record(3, own_words=True, arxiv_id=PAPER))
    publish_with(live, GUARDS["hold of a review"])
    assert "published again" not in live.edition(DAY(4)).err
    assert "Claim number 3" in live.page().text


def test_decide_needs_no_second_step_and_takes_the_old_reason_away(live):
    publish_with(live, ["decide", PAPER, "--redact", "lead", "--reason", "zzreason"])
    publish_with(live, ["decide", ID, "--redact", "falsifier", "--reason", "zzother"], 3)
    publish_with(live, ["decide", ID, "--allow", "lead"], 4)
    text = live.page().text
    assert "zzsecret" in text and "zzother" in text and live.files_with("zzreason") == []
    publish_with(live, ["decide", ID, "--redact", "lead"], 5)
    next(live.content.glob(f"notes/*{ID[:8]}.md")).unlink()  # the spent release stays
    assert "its lead was redacted" in stopped(live)


@pytest.mark.parametrize("how", ["missing", "torn", "twice"])
@pytest.mark.parametrize("way_on", [("--release", ID), ("--allow-shrink",)])
def test_a_published_review_vanishes_only_if_that_is_meant(live, how, way_on):
    path, text = path_of(live, 1), path_of(live, 1).read_text()
    if how == "missing":
        path.unlink()
    elif how == "torn":
        path.write_text(text[:200])
    else:
        live.write("reviews/again.json", text.replace("zzsecret", "other word"))
    assert f'{PAPER}, review "{ID}": it is published' in stopped(live)
    assert ("vanishing", 1) in live.needs()
    for flags in (way_on, ()):
        live.edition(DAY(2), "--keep-going", *flags, status=0 if how == "missing" else 3)
        assert live.numbers() == [2]


def test_a_short_export_names_each_review(site):
    site.lines("reviews/all.jsonl", map(record, range(1, 15)))
    site.edition(DAY(1))
    site.lines("reviews/all.jsonl", [record(1)])
    message = stopped(site, "--release", record(2)["id"])
    assert [n for n in range(1, 15) if f"2501.{n:05}, review" in message] == list(range(3, 15))
    site.settings(shrink="warn")
    assert "2501.00003, review" in site.edition(DAY(2)).err


@pytest.mark.parametrize(
    ("other", "accounts"),
    [
        ({"review_version": 2}, True),
        ({"created_at": record()["created_at"]}, True),  # the same review, with other words
        ({"created_at": "2026-01-01"}, False),
        ({"review_version": 2, "review_digest": {"reviewer": "other"}}, False),
    ],
)
def test_only_a_newer_review_by_that_reviewer_accounts_for_a_lost_one(live, other, accounts):
    path_of(live, 1).unlink()
    live.add(record(3, arxiv_id=PAPER, **other)).edition(DAY(2), status=int(not accounts))


def test_a_lost_accept_does_not_let_the_superseded_reject_lead(live):
    live.add(record(3, arxiv_id=PAPER, verdict="ACCEPT")).edition(DAY(2))
    path_of(live, 3).rename(live.root / "away.json")
    assert record(3)["id"] in stopped(live)
    (live.root / "away.json").rename(path_of(live, 3))
    path_of(live, 1).unlink()
    assert live.edition(DAY(3), "--quiet").out == ""


@pytest.mark.parametrize("kind", NOTES)
def test_a_published_note_can_be_edited_but_not_lost(live, kind):
    publish_with(live, NOTES[kind])
    [path] = live.content.glob("notes/*")
    path.with_name("renamed.md").write_text(path.read_text().replace("zznote", "zznote, reworded"))
    path.unlink()
    live.edition(DAY(3))
    lose_notes(live)
    assert f"the published {kind} of" in stopped(live)
    live.build("--allow-shrink")
    live.edition(DAY(4), "--release", ID)
    live.edition(DAY(5))
    assert live.files_with("zznote") == []


def test_one_lost_reply_of_two_is_noticed_and_a_replaced_ruling_may_go(live):
    replies = [live.note("reply", f"Words {n}.", f"reply{n}") for n in (1, 2)]
    live.rule(ID, "major-1", "upheld")
    live.rule(ID, "major-1", "mistaken")
    live.edition(DAY(2))
    later, earlier = sorted(live.content.glob("notes/*ruling*"))
    for path in (replies[0], later):
        path.rename(live.root / "away")
        stopped(live)
        (live.root / "away").rename(path)
    earlier.unlink()
    live.edition(DAY(3))


def test_a_release_of_a_lost_note_ends_no_wait(live):
    live.settings(wait_days=7).add(record(3, arxiv_id=PAPER))
    publish_with(live, NOTES["reply"])
    lose_notes(live)
    live.edition(DAY(3), "--release", PAPER)
    assert live.files_with("Claim number 3") == []
    assert "only waits" in live.build("--release", PAPER, status=1).err
    live.edition(DAY(3), "--release", PAPER)
    assert "Claim number 3" in live.page().text


@pytest.mark.parametrize("text", [None, "", "\n# title = 'Mine'\n"])
def test_settings_that_are_gone_or_empty_stop_the_run(live, text):
    live.settings(wait_days=7).edition(DAY(2))
    path = live.write("site.toml", text or "")
    if text is None:
        path.unlink()
    assert "site.toml: the last edition had settings" in stopped(live, "--allow-shrink")
    live.settings(title="Mine").edition(DAY(3))


@pytest.mark.parametrize("name", ["editions (conflicted copy).jsonl", "editions.jsonl.1"])
def test_a_second_copy_of_the_editions_stops_the_run(live, name):
    live.write(name, live.editions_file.read_bytes())
    assert f"{name}: these are editions" in stopped(live)


@pytest.mark.parametrize(
    "front",
    [
        {"kind": "hold", "paper": "2501.00010"},
        {"kind": "withdrawal", "paper": "2501.00010", "date": "2026-09-01"},
        {"kind": "hold", "author": "Cy Third"},
    ],
)
def test_publish_stops_for_a_name_that_the_folder_does_not_know(live, front):
    live.markdown("notes/a.md", "A reason.", **front)
    live.build()
    assert "add in_advance = true" in live.edition(DAY(2), status=1).err
    live.markdown("notes/a.md", "A reason.", in_advance=True, **front)
    live.edition(DAY(2))


def test_a_line_of_papers_makes_a_name_known(live):
    live.write("papers.jsonl", json.dumps({"id": "2501.00010", "title": "Still to come"}))
    publish_with(live, ["note", "hold", "2501.00010"])


@pytest.mark.parametrize("target", [PAPER, ID[:8]])
def test_a_stopped_run_says_first_what_is_not_live_and_a_hold_gets_it_out(live, target):
    publish_with(live, ["decide", record(2)["id"], "--redact", "falsifier"])
    text = path_of(live, 1).read_text()
    path_of(live, 1).write_text(text[:200])
    assert stopped(live).count("Not yet live") == 0
    live.run("decide", record(2)["id"], "--redact", "lead")
    first = stopped(live).splitlines()[0]
    assert first == "Not yet live, as this run stopped: the redaction of 2501.00002"
    assert live.run("note", "hold", target).status == 0
    live.edition(DAY(3), "--keep-going", status=3)
    assert live.numbers() == [2] and live.files_with(record()["lead"][:40]) == []
    path_of(live, 1).write_text(text)
    live.edition(DAY(4))
    assert live.numbers() == [2]


def test_editions_without_the_newer_keys_guard_the_same(live):
    """As format version 3 wrote them."""
    live.run(*GUARDS["redaction"])
    publish_with(live, ["note", "hold", "2501.00002"])
    lines = live.editions()
    for line in lines:
        for key in ("notes", "settings"):
            line.pop(key, None)
        line.get("kept_back", {}).pop("redactions", None)
        for item in line.get("published", ()):
            del item["judgement"], item["order"]
    live.lines("editions.jsonl", lines)
    (live.content / "notes").rename(live.root / "away")
    assert sorted(live.needs()) == [("returning", 1), ("returning", 2)]
    (live.root / "away").rename(live.content / "notes")
    before = live.files()
    assert live.status()["unpublished_notes"] == []
    assert live.run("publish", "--quiet", "--base-url", BASE) == (0, "", "")
    assert len(live.editions()[-1]["described"]) == 2 and live.files() == before
