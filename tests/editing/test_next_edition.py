"""What `status` says that the next `publish` will change."""

import pytest

from tests.helpers import record


def ids(number, paper=None):
    return {"paper": paper or f"2501.{number:05}", "review": record(number)["id"]}


def test_status_compares_the_folder_with_the_last_edition(site):
    site.settings(wait_days={"reject": 7})
    site.add(*(record(number, verdict="ACCEPT") for number in (1, 2, 3, 4))).edition("2026-09-01")
    site.add(record(5, arxiv_id="2501.00001", verdict="REJECT"), record(8)).note(
        "hold", paper="2501.00008"
    )
    site.edition("2026-09-02")
    site.add(record(2, verdict="CONDITIONAL"), record(3, verdict="ACCEPT", private="not published"))
    (site.content / "reviews" / f"{record(4)['id']}.json").unlink()
    site.add(record(6, arxiv_id="2501.00004", verdict="CONDITIONAL", created_at="2020-01-01"))
    status = site.status("--at", "2026-09-03")
    assert status["new"] == 2 and status["held"] == ["2501.00008"]
    assert status["waiting"] == [ids(5, "2501.00001") | {"until": "2026-09-09"}]
    assert status["rereviews"] == [
        {"paper": "2501.00001", "from": "ACCEPT", "to": "REJECT"},
        {"paper": "2501.00004", "from": "ACCEPT", "to": "CONDITIONAL"},
    ]
    assert status["edition"] == {
        "last": "2026-09-02T00:00:00Z",
        "next": [ids(6, "2501.00004")],
        "changed": [ids(2)],
        "missing": [ids(4)],
        "unguarded": [],
    }
    text = site.run("status", "--at", "2026-09-03").out
    assert "Going out next (1): 2501.00004" in text and ": until 2026-09-09" in text
    assert "its record has changed: 2501.00002 (Accept to Conditional)" in text
    published = site.edition("2026-09-03", "--release", record(4)["id"])
    assert "the verdict on 2501.00002 was published as Accept" in published.err
    after = site.status("--at", "2026-09-09")
    assert after["waiting"] == after["edition"]["changed"] == after["edition"]["missing"] == []
    assert after["edition"]["next"] == [ids(5, "2501.00001")]
    assert site.status("--since", "2026-09-03")["new"] == 2


@pytest.mark.parametrize(
    ("times", "new", "since"),
    [
        (["14T06:00", "14T23:40", "14T23:55", "15T00:10"], 3, "2026-08-14"),
        (["13T23:50", "14T00:10", "14T23:50", "15T00:10"], 2, "2026-08-14"),
        (["14T06:00", "14T07:00", "15T06:00", "15T20:00"], 2, "2026-08-15"),
    ],
)
def test_without_editions_a_batch_that_spans_midnight_is_shown_whole(site, times, new, since):
    verdicts = ["ACCEPT", "ACCEPT", "REJECT", "REJECT"]
    for number, (time, verdict) in enumerate(zip(times, verdicts, strict=True), 1):
        site.add(
            record(number, arxiv_id="2501.00001", created_at=f"2026-08-{time}Z", verdict=verdict)
        )
    status = site.status()
    assert (status["new"], status["since"]) == (new, since)
    assert status["rereviews"] == [{"paper": "2501.00001", "from": "ACCEPT", "to": "REJECT"}]
