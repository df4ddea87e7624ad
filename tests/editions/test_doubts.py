"""A review in doubt waits for the editor, and the rest goes out."""

import shutil

import pytest

from tests.helpers import broken_links, record, snapshot, toml, with_comments
from tests.importers.foreign_files import BOTS, FORUM, bot_review, imports, submission

DAY = "2026-09-{:02}T06:00Z".format
PAPER, ID = "2501.00001", record()["id"]
WALL, RAIN = "One wall is too few for any claim about moss.", "The rain was not measured at all."
REWORDED = "A zzreworded wall does not carry a claim."
REVISED = "This review is being revised"
REDACT = ("decide", ID, "--redact", "referee_report.major_comments[0]")
RULE = ("note", "ruling", ID, "--comment", "major-1", "--finding", "mistaken", "--text", "zzruling")
SET_ASIDE = ("note", "ruling", ID, "--finding", "set-aside", "--text", "zzruling")
REPLY = ("note", "reply", ID, "--text", "zzreply")
HOLD, WITHDRAW = ("note", "hold", ID), ("note", "withdrawal", ID, "--text", "zzreason")


def export(site, *records):
    site.lines("reviews/all.jsonl", [*records, record(9)])
    return site


def published_with(site, *commands):
    export(site, with_comments(1, WALL, RAIN)).edition(DAY(1))
    for words in commands:
        assert site.run(*words).status == 0
    site.edition(DAY(2))
    return site


def assert_in_doubt(site, day=3):
    """A sound review goes out beside it, and it is the same on the next day and on any machine."""
    site.add(record(8))
    for later in (day, day + 1):
        assert "in doubt, and off the site" in site.edition(DAY(later), "--quiet", status=4).out
        assert 8 in site.numbers() and site.files_with("zzreworded") == []
    assert ("doubt", 1) in site.needs()
    before = site.files()
    site.forget()
    site.build_for_host()
    assert site.files() == before and broken_links(site.out) == []


def assert_released(site, target, words="zzreworded"):
    for flags in (["--release", target], []):
        assert site.edition(DAY(10), "--quiet", *flags).out == ""
        assert words in site.page().text


@pytest.mark.parametrize("note", [REDACT, RULE])
@pytest.mark.parametrize("review", [ID, "new-id"])
def test_other_words_under_a_note_keep_the_review_back(site, note, review):
    export(published_with(site, note), with_comments(1, REWORDED, RAIN, id=review))
    assert_in_doubt(site)
    assert REVISED in site.page().text
    assert site.files_with("Claim number 1") == site.files_with("zzruling") == []
    assert_released(site, review)
    if review == ID:
        assert "12 August 2026; not human" in site.page().text  # at its old place
        export(site, with_comments(1, f"{REWORDED} Once more.", RAIN))
        assert site.needs() == [("doubt", 1)]


def test_thirty_three_reworded_records_do_not_stop_the_site(site):
    numbers = range(10, 43)
    export(site, *(with_comments(number, WALL) for number in numbers))
    for number in numbers:
        keys = {"paper": f"2501.{number:05}", "review": record(number)["id"]}
        site.note("note", "", f"n{number}", redact=["referee_report.major_comments[0]"], **keys)
    site.edition(DAY(1))
    export(site, *(with_comments(number, REWORDED) for number in numbers), record(2))
    message = site.edition(DAY(2), "--quiet", status=4).out
    assert "off the site: 33 (" in message and len(message) < 400
    assert site.files_with("zzreworded") == [] and site.files_with("Claim number 2")


@pytest.mark.parametrize("note", [REDACT, RULE])
def test_a_doubt_ends_with_the_old_words_or_with_a_new_decision(site, note):
    export(published_with(site, note), with_comments(1, REWORDED, RAIN)).edition(DAY(3))
    export(site, with_comments(1, RAIN, WALL))
    assert site.edition(DAY(4), "--quiet").out == "" and RAIN in site.page().text
    export(site, with_comments(1, REWORDED, RAIN)).edition(DAY(5))
    assert site.run(*note).status == 0
    assert site.edition(DAY(6), "--quiet").out == "" and RAIN in site.page().text
    assert ("zzreworded" in site.page().text) == ("zzruling" in site.page().text) == (note == RULE)


def test_without_editions_a_release_lasts_one_build_or_is_a_note(site):
    export(site, with_comments(1, WALL, RAIN)).run(*REDACT)
    export(site, with_comments(1, REWORDED, RAIN))
    for flags in ([], ["--release", PAPER], []):
        site.build(*flags)
        assert (REVISED in site.page().text) != bool(flags)
    assert f"note release {ID[:8]}" in site.run("status").out
    site.run("note", "release", ID[:8])
    site.build()
    assert "zzreworded" in site.page().text and not site.editions_file.exists()
    assert site.run("note", "release", ID).status == 1


@pytest.mark.parametrize("lost", ["notes", "record"])
def test_a_review_in_doubt_is_still_guarded(site, lost):
    export(published_with(site, REDACT), with_comments(1, REWORDED, RAIN)).edition(DAY(3))
    if lost == "notes":
        shutil.rmtree(site.content / "notes")
    else:
        export(site)
    site.edition(DAY(4), status=1)


def test_a_quotation_stays_out_when_its_redacted_text_is_gone(site):
    site.markdown("pages/news.md", f'The model wrote "{WALL}" and we took that out.')
    export(published_with(site, REDACT), with_comments(1, REWORDED, RAIN))
    assert_in_doubt(site)
    assert_released(site, ID)
    assert site.files_with("too few for any claim") == []


def test_a_sibling_that_quotes_the_lost_text_waits_too(site):
    sibling = with_comments(2, f"As before: {WALL} It stands.", arxiv_id=PAPER, own_words=True)
    export(published_with(site, REDACT), with_comments(1, WALL, RAIN), sibling).edition(DAY(3))
    export(site, with_comments(1, REWORDED, RAIN), sibling)
    assert_in_doubt(site, 4)
    assert site.files_with("too few for any claim") == []


def test_an_older_verdict_does_not_lead_while_the_newer_is_in_doubt(site):
    older = record(2, own_words=True, arxiv_id=PAPER, created_at="2026-01-01")
    export(published_with(site, RULE), with_comments(1, WALL, RAIN), older).edition(DAY(3))
    export(site, with_comments(1, REWORDED, RAIN), older)
    assert_in_doubt(site, 4)
    for address in ("", f"{ID[:8]}/", "changes/"):
        assert REVISED in site.page(f"papers/{PAPER}/{address}").text
    assert (
        "A newer review of this paper is being revised"
        in site.page(f"papers/{PAPER}/{older['id'][:8]}/").text
    )
    assert "Claim number 2" not in site.page("papers/").text


@pytest.mark.parametrize("note", [REDACT, RULE, SET_ASIDE, REPLY, HOLD, WITHDRAW])
def test_notes_and_picks_follow_an_unchanged_record_to_each_new_id(site, note):
    pick = toml({"paper": PAPER, "review": ID, "why": "zzwhy"})
    site.write("issues/2026-W33.md", f"+++\n[[picks]]\n{pick}+++\n")
    published_with(site, note)
    words = ("zzwhy", "zzruling", "zzreply", "zzreason", WALL, RAIN)
    before = [site.files_with(word) for word in words]
    for day, review in enumerate(("second", "third", ID), 3):
        export(site, with_comments(1, WALL, RAIN, id=review))
        assert site.edition(DAY(day), "--quiet").out == ""
        assert [site.files_with(word) for word in words] == before


@pytest.mark.parametrize("note", [REDACT, RULE, SET_ASIDE])
def test_a_note_follows_its_words_into_a_changed_record_with_a_new_id(site, note):
    export(published_with(site, note), with_comments(1, RAIN, WALL, id="new", lead="zzlead"))
    assert site.edition(DAY(3), "--quiet").out == ""
    text = site.page().text
    assert "zzlead" in text and (WALL in text) == ("zzruling" in text) == (note != REDACT)


@pytest.mark.parametrize("note", [REPLY, HOLD, WITHDRAW])
def test_a_note_that_cannot_follow_puts_the_paper_in_doubt(site, note):
    export(published_with(site, note), with_comments(1, REWORDED, own_words=True, id="new-id"))
    assert_in_doubt(site)
    assert bool(site.files_with(PAPER)) == (note != HOLD)
    assert bool(site.files_with("zzreason")) == (note == WITHDRAW)
    assert_released(site, PAPER)


def test_a_newer_review_in_place_of_one_with_a_ruling_goes_out(site):
    newer = with_comments(2, REWORDED, own_words=True, arxiv_id=PAPER)
    assert export(published_with(site, RULE), newer).edition(DAY(3), "--quiet").out == ""
    assert "zzreworded" in site.page().text


@pytest.mark.parametrize("note", [HOLD, WITHDRAW, SET_ASIDE])
@pytest.mark.parametrize("changes", [{}, {"created_at": "2026-09-03", "lead": "Another lead."}])
def test_words_that_were_taken_down_do_not_return_under_a_new_id(site, note, changes):
    first, twin = with_comments(1, WALL, RAIN), with_comments(1, WALL, RAIN, id="zztwin", **changes)
    sound = with_comments(
        2, "Other points.", own_words=True, arxiv_id=PAPER, created_at="2026-01-01"
    )
    export(published_with(site, note), first, twin, sound)
    assert_in_doubt(site)
    assert site.needs() == [("doubt", 1)] and site.files_with("zztwin") == []
    assert site.files_with("Other points.")
    assert_released(site, "zztwin", RAIN)


def test_the_editions_know_the_words_of_a_deleted_record(site):
    export(published_with(site, WITHDRAW)).edition(DAY(3))
    assert "zzreason" in site.page().text
    shutil.rmtree(site.content / "notes")
    export(site, with_comments(2, WALL, RAIN, arxiv_id=PAPER, review_version=2))
    assert_in_doubt(site, 4)
    assert site.files_with(RAIN) == []


def test_the_twin_of_a_withdrawn_review_stays_if_it_was_published_beside_it(site):
    twins = with_comments(1, WALL, RAIN), with_comments(1, WALL, RAIN, id="zztwin")
    export(site, *twins).edition(DAY(1))
    site.run(*WITHDRAW)
    for day, records in enumerate((twins, twins[1:]), 2):
        assert export(site, *records).edition(DAY(day), "--quiet").out == ""
        assert RAIN in site.page().text


MAY_BE_ANN = [
    *("A. Example", "Dr. Ann Example", "Example A", "Example, A.", "A Example", "Example Ann"),
    *("Ann B. Example", "A.B. Example", "Example AB", "Prof. Dr. A. Example", "Ann Example PhD"),
    *("Annie Example", "Ann Example-Smith", "Ann van Example", "Ann E.", "Ann Exampel", "Example"),
    *("B. Ann Example", "Ann Example <ann@example.org>", "Other, B., Example, A.", "EXAMPLE A"),
]
IS_ANN = ["Ann Example", "Example, Ann", "ANN EXAMPLE*", "Ann Example1", "Ann Example Jr."]
IS_ANOTHER = [
    *("Bo Example", "B. Example", "Example B", "Example, Bo", "Andrew Example", "Bo A. Example"),
    *("Ann Other", "Other, Ann", "Other, Ann and Third, Cy", "A. Other", "Ann Other, Bo Example"),
]


def test_each_spelling_of_an_author_who_opted_out_is_held_or_in_doubt(site):
    names = dict(enumerate([*MAY_BE_ANN, *IS_ANN, *IS_ANOTHER], 1))
    site.lines("reviews/all.jsonl", map(record, names))
    site.lines("papers.jsonl", ({"id": f"2501.{n:05}", "authors": names[n]} for n in names))
    site.markdown("notes/opt-out.md", kind="hold", author="Ann Example")
    site.edition(DAY(1))
    assert [names[number] for number in site.numbers()] == IS_ANOTHER
    assert [names[number] for _, number in sorted(site.needs())] == MAY_BE_ANN
    site.edition(DAY(2), "--release", PAPER)
    site.add(record(99, arxiv_id=PAPER)).edition(DAY(3))  # the answer is about the name
    assert "Claim number 99" in site.page().text


def test_a_paper_in_doubt_for_its_author_does_not_go_out_with_a_lost_hold(site):
    site.add(record(1)).lines("papers.jsonl", [{"id": PAPER, "authors": "A. Example"}])
    site.edition(DAY(1))
    assert site.run("note", "hold", "--author", "Ann Example").status == 0
    site.edition(DAY(2))
    assert REVISED in site.page().text
    shutil.rmtree(site.content / "notes")
    site.edition(DAY(3), status=1)


TEXT = "The spring was never calibrated against a known weight."
WAYS_TO_HIDE = {
    "readers": bot_review(strengths_and_weaknesses=TEXT) | {"readers": ["Program_Chairs"]},
    "deleted": bot_review() | {"ddate": 1759775999999, "content": {}},
    "one value": bot_review(strengths_and_weaknesses={"value": TEXT, "readers": ["Authors"]}),
}


@pytest.mark.parametrize("way", WAYS_TO_HIDE)
def test_an_imported_review_that_has_become_private_is_in_doubt(site, way):
    public = [submission(), bot_review(strengths_and_weaknesses=TEXT), bot_review(2)]
    imports(site, "openreview", public, *BOTS)
    site.edition(DAY(1))
    stored = snapshot(site.content / "reviews")
    assert "no longer public" in imports(site, "openreview", [WAYS_TO_HIDE[way]], *BOTS).err
    site.edition(DAY(2), "--quiet", status=4)
    assert site.files_with(TEXT) == [] and site.files_with("Bot 2 likes")
    assert site.page(FORUM) and broken_links(site.out) == []
    imports(site, "openreview", public, *BOTS)
    assert site.edition(DAY(3), "--quiet").out == "" and site.files_with(TEXT)
    assert way == "one value" or snapshot(site.content / "reviews") == stored
