import csv
import io
import re

import pytest

from site_builder.track_record.rates import auc, kappa, share
from tests.helpers import broken_links, record

PAGE = "stats/track-record/"


def fill(site, counts):
    """`counts` is by verdict and a line's keys."""
    cases = [case for *case, count in counts for _ in range(count)]
    numbered = [(f"2501.{number:05}", *case) for number, case in enumerate(cases, 1)]
    site.lines("reviews/all.jsonl", ({"arxiv_id": p, "verdict": v} for p, v, _ in numbered))
    site.lines("papers.jsonl", ({"id": p, "title": f"On {p}"} | keys for p, _, keys in numbered))
    site.build_for_host()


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
    assert "is not clearly different from rejecting them all (75%)" in site.page(PAGE).text
    misses = site.page(PAGE + "reviewer/")
    assert len([link for link in misses.links if "papers/2501" in link]) == 2 + 12 + 1
    assert broken_links(site.out) == []


@pytest.mark.parametrize(("accepted", "rejected"), [(10, 10), (3, 40), (0, 40)])
def test_too_few_outcomes_give_counts_alone(site, accepted, rejected):
    yes, no = {"decision": "accepted"}, {"decision": "rejected"}
    fill(site, [("ACCEPT", yes, accepted), ("REJECT", no, rejected)])
    page = site.page(PAGE)
    assert "too few outcomes" in page.text
    assert "<svg" not in page.html
    assert list(site.table("data/reviewers.csv")[0].values())[1:6] == [
        str(accepted + rejected),
        *[""] * 4,
    ]


def test_arxiv_gives_a_share_and_never_an_accuracy(site):
    unfetched = ("REJECT", {"title": ""}, 9)
    fill(site, [("REJECT", {"journal-ref": "J. Moss 4"}, 10), ("REJECT", {}, 30), unfetched])
    page = site.page(PAGE)
    assert "<td>10 of 40</td><td><b>25%</b></td><td>14% to 40%</td>" in page.html
    assert '<th scope="row">Accuracy' not in page.html
    assert "later published" not in page.text.lower()
    assert "Published: “J. Moss 4”. Source: the journal reference on arXiv" in site.page().text


def test_superseded_and_held_reviews_are_not_scored_and_a_settled_miss_goes(site):
    site.add(record(1, verdict="REJECT"), record(2, verdict="REJECT"))
    site.lines("papers.jsonl", ({"id": f"2501.0000{n}", "decision": "Accept"} for n in (1, 2)))
    site.build_for_host()
    assert "2 papers" in site.page(PAGE + "reviewer/").text
    site.add(record(3, arxiv_id="2501.00001", verdict="ACCEPT"))
    site.note("hold", "", paper="2501.00002")
    site.build_for_host()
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


def decided(site, cases, **settings):
    """Each case is a venue, its decision, by reviewer a verdict and a score, and a count."""
    papers = [case for *case, count in cases for _ in range(count)]
    records, lines = [], []
    for number, (venue, decision, reviews) in enumerate(papers, 1):
        paper = f"2501.{number:05}"
        lines.append({"id": paper, "title": f"On {paper}", "venue": venue, "decision": decision})
        for name, (verdict, score) in reviews.items():
            origin = {"reviewer": name, "score": score}
            review = {"id": f"{name}{number}", "arxiv_id": paper, "verdict": verdict}
            records.append(review | {"review_digest": origin})
    site.lines("reviews/all.jsonl", records)
    site.lines("papers.jsonl", lines)
    site.settings(**settings)
    return site.build_for_host()


TWO_REVIEWERS = [
    ("Moss 2026", "Accept", {"a": ("ACCEPT", "8 of 10"), "b": ("ACCEPT", "")}, 9),
    ("moss-2026", "Accept", {"a": ("REJECT", "5 of 10"), "b": ("ACCEPT", "")}, 11),
    ("Moss 2026", "Reject", {"a": ("REJECT", "5 of 10"), "b": ("ACCEPT", "")}, 22),
    ("Moss 2026", "Reject", {"a": ("REJECT", "3/10"), "b": ("ACCEPT", "")}, 6),
    ("Moss 2026", "Reject", {"a": ("REJECT", "3 of 10"), "b": ("REJECT", "")}, 2),
]


def test_one_table_and_a_sentence_compare_each_reviewer_with_always_rejecting(site):
    decided(site, TWO_REVIEWERS, page_size=5)
    assert site.read("data/reviewers.csv").lstrip("\ufeff").replace('"', "").split() == [
        "reviewer,decisions,accuracy,always_reject,balanced_accuracy,auc,checked,held_up",
        "a,50,0.78,0.6,0.725,0.7983333333,0,0",
        "b,50,0.44,0.6,0.5333333333,,0,0",
    ]
    page = site.page(PAGE)
    text = " ".join(page.text.split())
    assert "a Moss 2026 50 78% 60% 0.72 0.80 – b Moss 2026 50 44% 60% 0.53 – –" in text
    assert "a matched the decision on 78% of 50 papers, which is better than rejecting" in text
    assert "b matched the decision on 44% of 50 papers, which is not clearly different" in text
    assert "8 9 of 9 100% 5 11 of 33 33% 3 0 of 8 0%" in text
    assert "a and b Moss 2026 11 of 50 22% 0.02" in text

    assert "The reviewers disagree: 39 papers" in site.page("contested/").text
    assert "b says Accept" in site.page("contested/reviewers/page/1/").text
    misses = site.page(PAGE + "reviewer-b/")
    assert len([link for link in misses.links if "papers/2501" in link]) == 5
    paged = list(site.out.glob(PAGE + "reviewer-b/rejected/**/index.html"))
    assert sum(path.read_text(encoding="utf-8").count("<li>") for path in paged) == 28
    assert len(paged) == 5
    assert broken_links(site.out) == []


def test_a_verdict_says_what_it_has_been_worth_and_a_new_decision_rewrites_no_other_page(site):
    decided(site, TWO_REVIEWERS)
    rejected = site.page("papers/2501.00010/")
    assert "Moss 2026 accepted about 30% of the papers that this reviewer rejected" in rejected.text
    assert f"../../{PAGE}#reviewer-a" in rejected.links
    assert "that this reviewer" not in site.page().text  # it has accepted only nine
    before = site.files()
    decided(site, [*TWO_REVIEWERS, (*TWO_REVIEWERS[1][:3], 1)])
    after = site.files()
    changed = [name for name, data in before.items() if after.get(name) != data]
    assert [name for name in changed if name.startswith("papers/2501")] == []


def test_venues_are_never_pooled(site):
    one = {"a": ("REJECT", "")}
    venues = [("Moss", "Accept", one, 10), ("Moss", "Reject", one, 30)]
    venues += [("Fern", "Accept", one, 27), ("Fern", "Reject", one, 5)]
    decided(site, [*venues, ("Bark", "Accept", one, 1)])
    assert list(site.table("data/reviewers.csv")[0].values())[1:6] == ["73", "", "", "", ""]
    by_venue = site.table("data/reviewers-by-venue.csv")
    assert [(row["venue"], row["accuracy"]) for row in by_venue] == [
        ("Bark", ""),
        ("Fern", "0.15625"),
        ("Moss", "0.75"),
    ]
    assert "16% of 32 papers, which is worse than accepting them all (84%)" in site.page(PAGE).text
    assert "Fern accepted about 80%" in site.page("papers/2501.00041/").text
    assert "Moss accepted about 30%" in site.page("papers/2501.00073/").text


def test_a_score_without_a_verdict_has_an_auc_unless_its_scales_differ(site):
    def scores(last):
        cases = [("Accept", f"{n}.5 of 99") for n in range(20, 40)]
        cases += [("Reject", f"{n} of 99") for n in range(-5, 14)] + [("Reject", last)]
        decided(site, [("Moss", d, {"a": ("UNVERDICTED", score)}, 1) for d, score in cases])
        return site.table("data/reviewers.csv")[0]

    assert list(scores("99 of 99").values())[1:6] == ["40", "", "", "", "0.95"]
    assert "30 to under 40" in site.page(PAGE).text
    assert scores("6 of 10")["auc"] == ""


def test_auc_and_kappa_follow_their_definitions():
    by_score = [(1, 9), (4, 12), (0, 3), (10, 5)]
    accepted, rejected = (
        [score for score, counts in enumerate(by_score) for _ in range(counts[side])]
        for side in (0, 1)
    )
    in_order = [((a > r) + (a >= r)) / 2 for a in accepted for r in rejected]
    assert auc(by_score).value == pytest.approx(sum(in_order) / len(in_order))
    assert kappa(20, 5, 10, 15) == pytest.approx((0.7 - 0.5) / (1 - 0.5))
    assert kappa(40, 0, 0, 0) is None


def test_the_digests_own_reviewer_has_one_name_and_a_move_with_its_model_is_told(site):
    site.add(
        record(1, verdict="REJECT"), record(5, review_digest={"reviewer": "other"})
    ).build_for_host()
    for address in ("papers/2501.00001/", PAGE, "stats/"):
        assert "example-model-1" in site.page(address).text
    assert site.files_with("digest’s reviewer") == []
    site.add(record(2, arxiv_id="2501.00001", verdict="ACCEPT", model_set={"reader": "new-model"}))
    site.build_for_host()
    assert "by the digest’s reviewer (new-model)" in site.page().text
    assert (
        "The digest’s reviewer\nIt reviewed 1 paper, with example-model-1, new"
        in site.page(PAGE).text
    )
    moved = "The verdict moved with the model, from example-model-1 to new-model"
    assert len(site.files_with(moved)) == 3  # both reviews, and "What changed"
    assert "(Reject to Accept, with another model)" in site.run("status").out
    site.add(
        record(
            2,
            arxiv_id="2501.00001",
            verdict="ACCEPT",
            model_set={"reader": "new-model"},
            paper_version=2,
        )
    )
    site.build_for_host()
    assert site.files_with(moved) == []


def test_a_derived_verdict_says_so_in_every_output_that_holds_its_headline(site):
    origin = {"imported_from": "A tool", "score": "7 of 10", "accept_from": 6}
    site.add(record(1, verdict="ACCEPT", review_digest=origin), record(2))
    site.markdown("issues/2026-W33.md", "A week.", picks=["2501.00001"])
    site.settings(topic_feed_min_papers=2).build_for_host()
    unmarked = set(site.files_with("Claim number 1")) - set(
        site.files_with("derived from the score")
    )
    assert unmarked == {"data/reviews.csv", "data/reviews.jsonl", "data/days/2026-08-12.jsonl.gz"}
    assert site.day_rows()[0]["verdict_derived"] is True
    assert "(machine review: Accept, derived from the score)" in site.page().html
    assert "pictures/accept-derived.png" in site.page().html
    assert "Accept Derived from the score" in site.page("papers/2501.00002/").text
