import subprocess
import tomllib
from datetime import date

import pytest

from tests.helpers import record, snapshot, with_comments

PAPER, START = "2501.00001", record()["id"][:8]


def fronts(site):
    paths = sorted((site.content / "notes").iterdir())
    return [tomllib.loads(path.read_text(encoding="utf-8").split("+++")[1]) for path in paths]


def test_a_reply_from_standard_input_stays_with_its_comment_and_is_written_once(site):
    site.add(with_comments(1, "One.", "Two."))
    for said in ("Wrote", "Nothing to add"):
        flags = ["--comment", "Major 2", "--by", 'Zoë "Z" Example', "--text", "-"]
        process = site.start(
            "note", "reply", START, *flags, stdin=subprocess.PIPE, encoding="utf-8"
        )
        out, _ = process.communicate("\ufeffNot so: α < β.\r\n\r\n+++\r\n")
        assert (process.returncode, out[: len(said)]) == (0, said)
    [front] = fronts(site)
    assert (front["review"], front["date"]) == (record()["id"], date.today())
    site.add(with_comments(1, "Two.", "One.")).build()
    text = site.page().text.partition("Falsifier")[2]
    assert (
        text.index("Two.")
        < text.index('Zoë "Z" Example')
        < text.index("α < β")
        < text.index("One.")
    )


@pytest.mark.parametrize(
    ("kind", "target", "pages"),
    [("hold", START, [1, 3]), ("hold", f"arXiv:{PAPER}", [3]), ("withdrawal", START, [1, 3])],
)
def test_a_review_id_covers_one_review_and_a_paper_id_all(site, kind, target, pages):
    site.add(record(1, lead="The zzfirst."), record(2, own_words=True, arxiv_id=PAPER), record(3))
    assert site.run("note", kind, target, "--text", "The zzreason.").status == 0
    site.build()
    assert site.numbers() == pages
    assert site.files_with("zzfirst") == []
    assert bool(site.files_with("zzreason")) == (kind == "withdrawal")


def test_an_author_opts_out(site):
    site.add(record(1), record(2))
    authors = {"2501.00001": "Ann Example", "2501.00002": "Bo Example"}
    site.lines("papers.jsonl", ({"id": paper, "authors": name} for paper, name in authors.items()))
    assert site.run("note", "hold", "Example, Ann", "--author").status == 0
    site.build()
    assert site.numbers() == [2]


def test_a_paper_is_refused_while_another_review_of_it_waits(site):
    site.add(record(1)).edition("2026-09-01")
    site.add(record(2, arxiv_id=PAPER, paper_version=2))
    refusal = site.run("note", "reply", PAPER, "--text", "Words.")
    assert refusal.status == 1 and not (site.content / "notes").exists()
    assert f"{record(2)['id']} (waiting), {record(1)['id']} (published)" in refusal.err
    out = site.run("note", "correction", f"{PAPER}v1", "--text", "Words.").out
    assert record(1)["id"] in out
    assert "Other reviews of the paper: 1" in out
    assert record(2)["id"] in site.run("note", "note", f"{PAPER}v2", "--text", "Words.").out


@pytest.mark.parametrize(
    ("args", "status", "words"),
    [
        (["ruling", START, "--text", "x"], 2, "needs --comment and --finding"),
        (["ruling", START, "--comment", "verdict", "--finding", "upheld"], 2, "is set-aside"),
        (["reply", START, "--finding", "upheld", "--text", "x"], 2, "only a ruling"),
        (["reply", START], 2, "--text"),
        (["hold", START, "--comment", "major-1"], 2, "covers whole reviews"),
        (["reply", START, "--comment", "major-9", "--text", "x"], 1, "has no major-9"),
        (["reply", PAPER, "--comment", "major-1", "--text", "x"], 1, "has 2 reviewers"),
        (["hold", "2501.00010"], 1, f'did you mean "{PAPER}"'),
        (["reply", "ffff", "--text", "x"], 1, "no review has an id"),
        (["reply", START, "--text", " "], 1, "has no text"),
        (["reply", START, "--text", "See <!-- this"], 1, "would not see"),
        (["reply", START, "--text", 'So.\nkind = "hold"'], 1, "line 2 of the text"),
        (["hold", "Ann Example and Bo Example", "--author"], 1, "not one person"),
    ],
)
def test_a_wrong_call_says_why_and_writes_nothing(site, args, status, words):
    site.add(record(1), record(2, arxiv_id=PAPER, review_digest={"reviewer": "other"}))
    site.write("notes/.gitkeep", "")
    before = snapshot(site.content)
    result = site.run("note", *args)
    assert (result.status, snapshot(site.content)) == (status, before)
    assert words in result.err


def test_a_ruling_that_could_not_replace_the_last_is_refused(site):
    site.add(record()).note("ruling", comment="major-1", finding="upheld", date="2999-01-01")
    result = site.run(
        "note", "ruling", START, *("--comment=major-1", "--finding=fixed", "--text=x")
    )
    assert result.status == 1
    assert "is dated 2999-01-01" in result.err


def test_init_drafts_a_policy_and_never_over_the_editors_own(site):
    site.run("init", ".")
    site.add(record()).build()
    assert site.files_with("opting out") == []
    site.build("--drafts", "-o", site.out)
    text = site.page("policy/").text
    assert all(part in text for part in ("Reply to a review", "Ask for a correction", "Opt out"))
    (site.content / "pages/policy.md").unlink()
    site.markdown("pages/policy/index.md", "Our own.")
    site.run("init", ".")
    site.build("--drafts", "-o", site.out)
    assert "Our own." in site.page("policy/").text
