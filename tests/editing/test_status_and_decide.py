import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import COMMAND, record, snapshot

START = record()["id"][:8]
CHARGE = "The zzcharge data were fabricated."
CALM = {"skeptic_critique__verdict_should_be": "UNCHANGED"}


@pytest.fixture
def morning(site):
    today = {"created_at": "2026-08-15T06:00Z"}
    site.lines("papers.jsonl", [{"id": "2501.00002", "title": "On Moss"}])
    return site.add(
        record(1, lead=f"It is neat. {CHARGE} Sadly.", **CALM),
        record(2, verdict="CONDITIONAL", **CALM),
        record(3, arxiv_id="2501.00002", verdict="REJECT", **today, **CALM),
        record(4, skeptic_critique__verdict_should_be="ACCEPT", **today),
    )


def test_status_says_what_needs_the_editor_and_writes_only_the_cache(morning):
    before = snapshot(morning.content)
    assert morning.status() == {
        "needs": [
            {"kind": "charge", "detail": "lead", "paper": "2501.00001", "review": record()["id"]}
        ],
        "withdrawn": [],
        "unpublished_notes": [],
        "since": "2026-08-15",
        "new": 2,
        "contested": ["2501.00004"],
        "untitled": ["2501.00004"],
        "rereviews": [{"paper": "2501.00002", "from": "CONDITIONAL", "to": "REJECT"}],
        "charges": [
            {"paper": "2501.00001", "review": record()["id"], "field": "lead", "sentence": CHARGE}
            | {"sentences": {"lead.sentence[1]": CHARGE}}
        ],
        "held": [],
        "waiting": [],
        "issue": {"week": "2026-W33", "state": "unwritten"},
    }
    assert morning.status("--since", "2026/8/1")["new"] == 4
    assert snapshot(morning.content) == before
    assert sorted(p.name for p in morning.root.iterdir()) == [".review-digest-cache", "content"]
    morning.run("issue", "new")
    assert morning.status()["issue"] == {"week": "2026-W33", "state": "draft"}


def test_status_reads_no_record_that_a_build_has_read(morning, monkeypatch):
    from site_builder.build import record_cache

    morning.build()
    monkeypatch.setattr(record_cache, "admit", None)
    assert morning.status()["new"] == 2


@pytest.mark.parametrize("review", [record()["id"], "1", "-x", "it's $(odd)"])
def test_the_command_that_status_prints_settles_the_charge(site, review):
    comments = [{"comment": CHARGE}]
    site.write(
        "reviews/a.json", json.dumps(record(id=review, referee_report__minor_comments=comments))
    )
    site.add(record(2, id="12", arxiv_id="2501.00001", paper_version=9))
    site.content = site.content.rename(site.root / "my content")
    text = site.run("status", "my content").out
    assert CHARGE in text
    [command] = [line for line in text.splitlines() if "review-digest decide" in line]
    assert site.run(*shlex.split(command)[1:]).status == 0
    assert "Undecided charges: none" in site.run("status", "my content").out
    site.build("my content")
    assert site.files_with("zzcharge") == []


def test_old_charges_are_counted_and_no_message_quotes_one(site):
    site.add(*(record(number, lead=CHARGE) for number in range(1, 21)))
    site.add(record(21, lead=CHARGE, created_at="2026-08-20"))
    result = site.build()
    charges, titles = result.err.splitlines()
    assert "charges: 21, withheld meanwhile (the newest in 2501.00021: lead)" in charges
    assert "`review-digest status`" in charges
    assert "without a title: 21" in titles
    assert "`review-digest check`" in titles
    assert "zzcharge" not in result.err + result.out + json.dumps(site.problems())
    assert len(site.problems("charge")) == len(site.status()["charges"]) == 21


def test_decide_adds_to_an_earlier_decision_and_can_reverse_it(site):
    site.settings(charges="withhold").add(record(lead=CHARGE, falsifier="zzsecond is plagiarised."))
    first = site.run("decide", START, "--redact", "lead", "--reason", 'We "checked" it.')
    assert "Still undecided in this review: falsifier" in first.out
    [note] = (site.content / "notes").iterdir()
    note.write_text(note.read_text().replace("+++\n", "+++\n# my remark\n", 1))
    assert "Added to" in site.run("decide", START.upper(), "--allow", "falsifier").out
    site.build()
    assert site.files_with("zzcharge") == []
    assert "zzsecond" in site.page().text
    assert 'We "checked" it.' in site.page().text
    site.run("decide", START, "--allow", "lead")
    site.build()
    assert CHARGE in site.page().text
    assert "# my remark" in note.read_text()
    assert list((site.content / "notes").iterdir()) == [note]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ((START[:-1] + "z", "--redact", "lead"), f'did you mean "{record()["id"]}"?'),
        ((START, "--redact", "desk_editor.leter"), 'did you mean "desk_editor.letter"?'),
        ((START, "--allow", "letter"), 'did you mean "desk_editor.letter"?'),
        ((START, "--redact", "referee_report.confidential_remarks"), "publishes no field"),
        ((START, "--redact", "verdict"), "withdraw or hold"),
        ((START, "--redact", "lead", "--allow", "lead"), "choose one"),
        ((START, "--redact", "lead", "--reason", '+++\nkind = "hold"'), "would be printed"),
    ],
)
def test_a_wrong_decision_is_refused_and_writes_no_note(site, words, message):
    result = site.add(record()).run("decide", *words)
    assert result.status == 1
    assert message in result.err
    assert list(site.content.glob("notes/*")) == []


def test_an_allow_that_another_note_outranks_is_refused(site):
    site.add(record(lead=CHARGE)).note("note", "", review=START, redact=["lead"])
    assert (
        "notes/note.md: this note redacts lead" in site.run("decide", START, "--allow", "lead").err
    )


def test_status_lists_each_hold_and_how_to_release_it(site):
    site.add(record(), record(2), record(3))
    path = site.note("hold", name="first", paper="arXiv:2501.00001")
    site.note("hold", name="second", paper="2501.00002", review=record(2)["id"], scope="review")
    assert site.status()["held"] == ["2501.00001", "2501.00002"]
    text = site.run("status").out
    assert "2501.00001: to release it, delete content/notes/first.md" in text
    assert f"review {record(2)['id']}: to release it, delete content/notes/second.md" in text
    path.unlink()
    assert site.status()["held"] == ["2501.00002"]


def test_a_build_says_each_standing_warning_in_one_line(site):
    odd = {"lead": CHARGE, "falsifier": r"$\nosuch$", "confidence": "odd", "rs_alignment": "x"}
    site.add(*(record(number, **odd) for number in range(1, 31)))
    site.content = site.content.rename(site.root / "my content")
    lines = site.build("my content").err.splitlines()
    assert len(lines) == 5
    for line in lines:
        assert re.search(r"\b(29|30)\b.*`review-digest (check|status) 'my content'`", line)


@pytest.mark.parametrize("start", ["script", "module"])
def test_a_printed_command_runs_where_the_program_is_not_on_the_path(site, start):
    site.add(record(lead=CHARGE))
    program = [Path(sys.executable).with_name("review-digest")] if start == "script" else COMMAND
    options = {"cwd": site.root, "env": os.environ | {"PATH": str(site.root)}, "text": True}

    def output(command):
        return subprocess.run(command, capture_output=True, check=True, **options)

    [hint] = re.findall(r"`([^`]* status)`", output([*program, "build"]).stderr)
    [line] = [own for own in output(shlex.split(hint)).stdout.splitlines() if " decide " in own]
    output(shlex.split(line))
    assert site.status()["charges"] == []
