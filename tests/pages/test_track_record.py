import csv
import io
import re

import pytest

from site_builder.catalog.rates import share
from tests.helpers import broken_links, record

PAGE = "stats/track-record/"


def fill(site, counts):
    """`counts` is by verdict and a line's keys."""
    cases = [case for *case, count in counts for _ in range(count)]
    numbered = [(f"2501.{number:05}", *case) for number, case in enumerate(cases, 1)]
    site.lines("reviews/all.jsonl", ({"arxiv_id": p, "verdict": v} for p, v, _ in numbered))
    site.lines("papers.jsonl", ({"id": p, "title": f"On {p}"} | keys for p, _, keys in numbered))
    site.publish()


def row(site, heading):
    cells = re.search(f'<th scope="row">{heading}</th>(.*?)</tr>', site.page(PAGE).html)[1]
    return re.findall(r"[\d.]+", cells)


def test_rates_intervals_and_the_baseline(site):
    yes, no = {"decision": "Accept (Oral)"}, {"decision": "rejected"}
    verdicts = [("ACCEPT", yes, 6), ("CONDITIONAL", yes, 2), ("REJECT", yes, 2)]
    verdicts += [("CONDITIONAL", no, 12), ("REJECT", no, 18), ("UNVERDICTED", no, 3)]
    fill(site, [*verdicts, ("REJECT", {"comments": "ICRA 2025"}, 1), ("REJECT", {}, 4)])
    assert row(site, "Balanced accuracy") == ["0.70", "0.52", "0.81", "0.50"]
    assert row(site, "Accuracy") == ["0.65", "0.50", "0.78", "0.75"]
    assert row(site, "F1") == ["0.53", "0.33", "0.73", "0.00"]
    assert row(site, "False positive rate") == ["0.40", "0.25", "0.58", "0.00"]
    assert row(site, "False negative rate") == ["0.20", "0.06", "0.51", "1.00"]
    rows = list(csv.reader(io.StringIO(site.read("data/track-record.csv").lstrip("\ufeff"))))
    assert rows[0] == ["reviewer", "verdict", "outcome", "papers"]
    assert [cells[2:] for cells in rows if cells[1] == "REJECT"] == [
        ["accepted", "2"],
        ["rejected", "18"],
        ["published", "1"],
        ["unknown", "4"],
    ]
    misses = site.page(PAGE + "reviewer/")
    assert len([link for link in misses.links if "papers/2501" in link]) == 2 + 12 + 1
    assert broken_links(site.out) == []


@pytest.mark.parametrize(("accepted", "rejected"), [(10, 10), (3, 40), (0, 40)])
def test_too_few_outcomes_give_counts_alone(site, accepted, rejected):
    yes, no = {"decision": "accepted"}, {"decision": "rejected"}
    fill(site, [("ACCEPT", yes, accepted), ("REJECT", no, rejected)])
    page = site.page(PAGE)
    assert "too few outcomes" in page.text
    assert 'class="chart"' not in page.html


def test_arxiv_gives_a_share_and_never_an_accuracy(site):
    unfetched = ("REJECT", {"title": ""}, 9)
    fill(site, [("REJECT", {"journal-ref": "J. Moss 4"}, 10), ("REJECT", {}, 30), unfetched])
    page = site.page(PAGE)
    assert "<td>10 of 40</td><td><b>25%</b></td><td>14% to 40%</td>" in page.html
    assert '<th scope="row">Accuracy' not in page.html
    assert "Published: “J. Moss 4”. Source: the journal reference on arXiv" in site.page().text


def test_superseded_and_held_reviews_are_not_scored_and_a_settled_miss_goes(site):
    site.add(record(1, verdict="REJECT"), record(2, verdict="REJECT"))
    site.lines("papers.jsonl", ({"id": f"2501.0000{n}", "decision": "Accept"} for n in (1, 2)))
    site.publish()
    assert "2 papers" in site.page(PAGE + "reviewer/").text
    site.add(record(3, arxiv_id="2501.00001", verdict="ACCEPT"))
    site.note("hold", "", paper="2501.00002")
    site.publish()
    assert site.read("data/track-record.csv").splitlines()[1:] == ['"","ACCEPT","accepted","1"']
    assert "No miss is known" in site.page(PAGE + "reviewer/").text


def test_weeks_are_counted_as_the_archive_counts_them(site):
    site.add(record(1), record(2, arxiv_id="2501.00001"), record(3)).build()
    assert "3 reviews" in site.page("issues/").text
    assert re.search(r"2026-W33</th>(<td>\d</td>){4}<td>3</td>", site.page("stats/").html)


def test_the_row_of_other_categories_counts_a_paper_once(site):
    site.add(record(1))
    names = " ".join(f"cs.A{letter}" for letter in "ABCDEFGHIJKLMNOPQ")
    site.lines("papers.jsonl", [{"id": "2501.00001", "categories": names}])
    site.build()
    assert re.search(r"5 other categories</th>(<td>\d</td>){4}<td>1<", site.page("stats/").html)


def test_an_interval_holds_at_the_ends_of_the_scale():
    assert share(0, 20) == pytest.approx((0, 0, 0.1611), abs=1e-4)
    assert share(20, 20) == pytest.approx((1, 0.8389, 1), abs=1e-4)
