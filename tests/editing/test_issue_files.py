import re
from datetime import date

import feedparser
import pytest

from site_builder.build.load import load_cached
from site_builder.content.folder import scan
from site_builder.editing import issue_files
from site_builder.editing.writer import writing
from tests.helpers import BASE, broken_links, record

CALM = {"skeptic_critique__verdict_should_be": "UNCHANGED"}
CONTESTED = {"skeptic_critique__verdict_should_be": "ACCEPT"}


@pytest.mark.parametrize("words", [(), ("content",)])
def test_the_week_defaults_to_the_last_full_one_with_a_review(site, words):
    site.add(record(1, created_at="2025-03-04"), record(2, created_at=str(date.today())))
    assert site.run("issue", "new", *words).status == 0
    assert [path.name for path in (site.content / "issues").iterdir()] == ["2025-W10.md"]


def test_the_shortlist_is_not_all_contested(site):
    site.add(*(record(n, **CONTESTED if n % 2 else CALM) for n in range(1, 81)))
    site.run("issue", "new", "2026-W33")
    text = (site.content / "issues/2026-W33.md").read_text()
    assert len(re.findall(r'# {paper = "2501', text)) == 30
    assert text.count(", contested") == 10


def apply(edit):
    with writing("content") as writer:
        writer.apply(edit)


def letters(site):
    folder = "issues/2026-w33/"
    [entry] = feedparser.parse(site.read("issues/feed.xml")).entries
    files = ("index.html", "newsletter/issue.md", "newsletter/email.html")
    return [entry.content[0].value, *(site.read(folder + name) for name in files)]


def test_a_reason_and_the_flags_go_wherever_a_pick_goes(site):
    site.add(record(**CONTESTED), record(2, **CALM))
    site.add(record(3, arxiv_id="2501.00001", created_at="2026-09-01"))
    why = "zzreason, and [see](/papers/2501.00001/#major-1).\\n\\nMore."
    picks = f'picks = ["2501.00002", {{paper = "2501.00001", why = "{why}"}}]'
    site.write("issues/2026-W33.md", f"+++\n{picks}\n+++\n")
    site.build_for_host()
    tag = record()["id"][:8]
    for text in letters(site):
        assert text.count("Why the editor picked it") == 1
        for words in ("zzreason", "Superseded", "Contested", f"2501.00001/{tag}/#major-1-{tag}"):
            assert words in text
    assert broken_links(site.out, BASE) == []


@pytest.mark.parametrize(
    "front",
    [
        None,
        "",
        'picks = "2501.00002"',
        'picks = [\n  # a remark\n  "2501.00002",\n  "arXiv:2501.00001"\n]',
        'picks = [\n  "2501.00002" # no comma\n  # a remark\n]',
        '[[picks]]\npaper = "2501.00001"\nwhy = "Old."\n[[picks]]\npaper = "2501.00002"',
        '[[picks]]\npaper = "2501.00002"',
    ],
)
def test_a_pick_is_added_to_an_issue_in_any_form_and_can_be_undone(site, front, monkeypatch):
    monkeypatch.chdir(site.add(record(), record(2)).root)
    path = site.content / "issues/2026-W33.md"
    if front is not None:
        site.write("issues/2026-W33.md", f"+++\n{front}\n+++\n\nzzintro\n")
    before = path.read_bytes() if path.exists() else None
    folder = scan("content")
    catalog = load_cached(folder)
    edit = issue_files.pick(folder, catalog, "2026-W33", catalog.every[0], 'A "zzwhy"\n+++')
    apply(edit)
    site.build("--drafts", "-o", site.out)
    picks = site.page("issues/2026-w33/").text.split("Machine verdict: ")[0]
    assert picks.count("zzwhy") == picks.count("Claim number 1") == 1
    assert ("Claim number 2" in picks) == ("2501.00002" in (front or ""))
    assert ("zzintro" in picks) == (front is not None)
    apply(edit.reversed())
    assert (path.read_bytes() if path.exists() else None) == before
