"""`publish --quiet` speaks only when it needs a person, and `status` opens with the same list."""

import pytest

from tests.arxiv_server import stand_in
from tests.conftest import serving
from tests.helpers import record

DAY = "2026-09-{:02}T06:00Z".format
CHARGE = "The authors fabricated the data in zzcharged."


def quiet(site, day, *flags, status=0):
    result = site.edition(DAY(day), "--quiet", "--keep-going", *flags, status=status)
    assert status == 1 or result.err == ""
    return result.out + result.err


def test_warnings_and_waits_need_nobody(site):
    site.run("init", ".")
    site.settings(wait_days={"reject": 30}).write("reviews/readme.md", "Not a record.")
    site.add(record(1, verdict="ACCEPT", lead="A $\\frac{1$ formula."), record(2, verdict="Odd"))
    site.add(record(3, lead=CHARGE)).note("hold", paper="2501.00003")
    assert quiet(site, 1) == quiet(site, 2) == "" and site.numbers() == [1]
    assert site.run("status").out.startswith("Nothing needs the editor.\n")


def test_one_short_message_has_counts_ids_and_commands_and_no_text(site):
    site.settings(wait_days={"reject": 30}).add(*(record(n, lead=CHARGE) for n in range(1, 17)))
    site.write("reviews/torn.json", f'{{"lead": "{CHARGE}", ')
    message = quiet(site, 1, status=4)
    _, charges, skipped = message.splitlines()
    assert "undecided charges: 16 (2501." in charges and "`review-digest status`" in charges
    assert "1 (content/reviews/torn.json:1)" in skipped and "zzcharged" not in message
    assert site.needs().count(("skipped", None)) == 1 and len(site.needs()) == 17
    opening = site.run("status").out.splitlines()[:3]
    assert opening[1] in charges and opening[2] == skipped
    site.edition(DAY(2), "--keep-going", status=3)  # only --quiet gives 4


def test_a_quiet_run_that_stops_prints_its_errors_alone(site):
    quiet(site.add(record(1), record(2)), 1)
    next(site.content.glob("reviews/*")).unlink()
    [line] = quiet(site, 2, status=1).splitlines()
    assert "its record is gone" in line


def test_the_editor_hears_of_a_pipeline_that_has_died(site):
    site.settings(alert_after_days=3, wait_days=2).add(record(1))
    quiet(site, 1)
    assert quiet(site.add(record(2)), 5) == quiet(site, 7) == ""
    site.add(record(1, lead="Exported again.")).note("reply")  # none of this is a new review
    (site.content / "reviews" / f"{record(2)['id']}.json").unlink()
    site.add(record(2, id="renamed"))
    assert "No review has arrived since 2026-09-05 06:00 UTC" in quiet(site, 8, status=4)
    assert site.needs("--at", DAY(8)) == [("silence", None)]
    assert quiet(site.add(record(3)), 9) == ""


@pytest.mark.parametrize("value", [0, -1, "soon"])
def test_a_wrong_alert_is_refused(site, value):
    assert (
        "alert_after_days"
        in site.settings(alert_after_days=value).add(record()).build(status=1).err
    )


def test_papers_fetch_is_quiet_unless_it_fails(site):
    arxiv = stand_in()
    arxiv.unknown = ["2501.00002"]
    site.add(record(1), record(2))
    with serving(arxiv) as origin:
        assert site.run("papers", "fetch", "--quiet", "--api-url", origin) == (0, "", "")
    assert "Title of 2501.00001" in (site.content / "papers.jsonl").read_text()
    site.write("papers.jsonl", "{")
    failed = site.run("papers", "fetch", "--quiet", "--api-url", origin)
    assert failed.status == 1 and "papers.jsonl:1" in failed.err


def test_after_cron_status_shows_the_last_edition_and_the_notes_that_are_in_none(site):
    site.run("init", ".")
    calm = {"skeptic_critique__verdict_should_be": "", "referee_report__recommendation": ""}
    quiet(site.add(record(1, **calm), record(3, **calm), record(4, **calm)), 1)
    site.add(
        record(
            2, arxiv_id="2501.00001", verdict="ACCEPT", skeptic_critique__verdict_should_be="REJECT"
        )
    )
    quiet(site, 2)
    site.run("note", "withdrawal", "2501.00004", "--text", "A reason.")
    quiet(site, 3)
    status = site.status()
    assert (status["new"], status["contested"], status["withdrawn"]) == (
        0,
        ["2501.00001"],
        ["2501.00004"],
    )
    assert status["rereviews"] == [{"paper": "2501.00001", "from": "REJECT", "to": "ACCEPT"}]
    text = site.run("status").out
    assert "Going out next: none" in text and "Withdrawals: 2501.00004" in text
    assert "content/pages/policy.md is a draft" in text

    site.rule("2501.00001", "major-1", "mistaken")
    site.run("note", "reply", "2501.00001", "--text", "Words.")
    site.run("note", "hold", "2501.00003")
    names = "the reply of 2501.00001, the ruling of 2501.00001, the hold of 2501.00003"
    assert f"Going out next (3): {names}" in site.run("status").out
    quiet(site, 4)
    assert site.status()["unpublished_notes"] == []
