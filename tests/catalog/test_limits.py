import pytest

from tests.helpers import record


def by_reviewers(count):
    return (
        record(number, arxiv_id="2501.00001", review_digest={"reviewer": f"Machine {number}"})
        for number in range(1, count + 1)
    )


def test_a_paper_may_have_200_reviewers(site):
    site.lines("reviews/all.jsonl", by_reviewers(200))
    assert site.run("status").status == 0
    site.lines("reviews/all.jsonl", by_reviewers(201))
    assert "has 201 reviewers, and a paper may have 200" in site.build("--keep-going", status=1).err
    site.add(record(300)).note("hold")
    site.build()  # as the message says, holding the paper helps


def test_a_paper_may_have_1000_notes(site):
    site.add(record())
    for number in range(1000):
        site.note("note", name=number)
    assert site.run("status").status == 0
    site.note("hold")
    assert "1,001 notes, and a paper may have 1,000" in site.build("--keep-going", status=1).err
    assert not site.out.exists()


@pytest.mark.parametrize(
    ("line", "is_limited"),
    [
        ('verdicts = ["reject"]', True),
        ('papers = ["2501.00001", "2502.{:04}*"]', True),
        ('papers = ["2501.00001", "2502.{:05}"]', False),
        ('topics = ["moss", "topic {}"]', False),
    ],
)
def test_only_select_tables_that_are_tried_on_every_review_are_limited(site, line, is_limited):
    def select(count):
        lines = map(line.format, range(count))
        site.write("site.toml", "".join(f"[[select]]\n{line}\n" for line in lines))
        return site.run("build")

    site.add(record(pith_extraction__keywords=["moss"]))
    assert select(500).status == 0
    result = select(501)
    assert (result.status, "there may be 500" in result.err) == (is_limited, is_limited)
