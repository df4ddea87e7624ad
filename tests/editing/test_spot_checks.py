"""The order in which comments are dealt, and the rate that their findings make."""

from collections import Counter
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from site_builder.build.load import load_cached
from site_builder.content.folder import scan
from site_builder.editing.spot_checks import next_deal
from site_builder.model.editorial import Finding
from site_builder.model.settings import Settings
from site_builder.notes.rulings import SpotCheck
from tests.helpers import record, with_comments

PAGE = "stats/track-record/"


@pytest.fixture(autouse=True)
def cache_in_the_site(site, monkeypatch):
    monkeypatch.chdir(site.root)


def deal_all(site):
    """Rules on each comment as it is dealt. Gives each one's review and anchor."""
    dealt = []
    while deal := next_deal(load_cached(scan("content"))):
        card = deal.review.card
        dealt.append((card.id, deal.comment))
        check(site, card.paper, card.id, deal.comment, "unclear", name=f"dealt-{len(dealt)}")
    return dealt


def check(site, paper, review, comment, finding, **front):
    front = {"name": f"{review}-{comment}", "sampled": True} | front
    site.note("ruling", "", paper=paper, review=review, comment=comment, finding=finding, **front)


def test_over_a_month_each_published_comment_is_about_equally_likely(site, is_long):
    """Three reviews arrive each day, and three comments are checked. Each run is another site."""
    sizes, days, runs = (2, 4, 9), 30, 2000 if is_long else 200
    records = (
        with_comments(number, *(f"Point {n} on {number}." for n in range(sizes[number % 3])))
        for number in range(3 * days)
    )
    site.lines("reviews/all.jsonl", records)
    published = sorted(load_cached(scan("content")).fates, key=lambda placed: placed.card.paper)
    dealt = Counter()
    for run in range(runs):
        annotations = SimpleNamespace(spot_checks=[])
        catalog = SimpleNamespace(settings=Settings(id=f"site {run}"), annotations=annotations)
        for day in range(days):
            catalog.fates = published[: 3 * day + 3]
            for _ in range(3):
                review, comment = next_deal(catalog)
                number = int(comment.removeprefix("major-"))
                keys = {review.major_keys[number - 1]}
                annotations.spot_checks.append(SpotCheck(review.card, keys, Finding.UPHELD))
                dealt[int(review.card.paper[5:]), number] += 1

    comments = [(paper, n + 1) for paper in range(3 * days) for n in range(sizes[paper % 3])]
    fair = 3 * days * runs / len(comments)

    def chances(group_of):
        groups = Counter(map(group_of, comments))
        hits = Counter()
        for comment in comments:
            hits[group_of(comment)] += dealt[comment]
        return [hits[group] / groups[group] / fair for group in sorted(groups)]

    assert chances(lambda comment: comment[0] % 3) == pytest.approx([1] * 3, abs=0.06)  # by length
    assert chances(lambda comment: comment[1]) == pytest.approx([1] * 9, abs=0.1)  # by number
    # By six days of arrival. A fresh draw each day fails here, as it favours the oldest.
    assert chances(lambda comment: comment[0] // 18) == pytest.approx([1] * 5, abs=0.3)
    assert min(dealt[comment] for comment in comments) > 0


def test_each_published_major_comment_is_dealt_once_and_no_other(site):
    charge = "The authors fabricated the data in Table 2."
    site.settings(charges="withhold", id="a site")
    site.add(with_comments(1, "Old.", "Again.", charge), with_comments(3, "Held."))
    site.add(with_comments(2, "AGAIN", "New.", "Again.", arxiv_id="2501.00001"))
    site.note("hold", "", paper="2501.00003")
    site.edition("2026-09-01")
    site.add(with_comments(4, "Waiting."))
    first, second = record(1)["id"], record(2)["id"]
    dealt = deal_all(site)
    # The repeat is dealt in its first review, unless its other spelling comes up before.
    repeats = {(first, "major-2"), (second, "major-1")}
    assert set(dealt) - repeats == {(first, "major-1"), (second, "major-2")}
    assert len(dealt) == 3


def test_the_order_rests_on_the_sites_id_and_the_words_alone(site):
    texts = [f"Point {number}." for number in range(40)]
    site.add(with_comments(1, *texts))
    catalog = load_cached(scan("content"))

    def first(catalog, shown, **settings):
        catalog.settings = replace(catalog.settings, **settings)
        return shown[int(next_deal(catalog).comment.removeprefix("major-")) - 1]

    by_site = [first(catalog, texts, id=f"site {number}") for number in range(5)]
    assert len(set(by_site)) > 2
    (site.content / "reviews" / f"{record()['id']}.json").unlink()
    site.add(with_comments(1, *texts[::-1], id="another-id"))
    assert first(load_cached(scan("content")), texts[::-1], id="site 0", title="New") == by_site[0]


def test_from_20_checked_the_track_record_gives_the_rate_by_reviewer_and_model(site):
    findings = ["upheld"] * 15 + ["fixed"] * 3 + ["mistaken"] * 6 + ["unclear"] * 2
    texts = [f"Point {number}." for number in range(30)]
    site.add(with_comments(1, *texts), with_comments(2, *texts, model_set={"reader": "new-model"}))
    first, second = record(1)["id"], record(2)["id"]
    site.note("ruling", review=first, comment="major-30", finding="mistaken")  # a complaint
    for number, finding in enumerate(findings[:19], 1):
        check(site, "2501.00001", first, f"major-{number}", finding)
    site.build()
    assert "the editor has checked 19, and a rate needs 20" in site.page(PAGE).text
    for number, finding in enumerate(findings[19:], 20):
        check(site, "2501.00001", first, f"major-{number}", finding)
    check(site, "2501.00002", second, "major-1", "mistaken")
    site.build()
    text = site.page(PAGE).text
    assert "18 of 25 held up (72%; 95% interval: 52% to 86%); 2 unclear" in text
    assert "72% <small>(52% to 86%)</small>" in site.page(PAGE).html
    assert "With example-model-1: 18 of 24 held up (75%; 95% interval: 55% to 88%)" in text
    assert "With new-model: the editor has checked 1," in text

    def counts():
        site.build()
        [row] = site.table("data/reviewers.csv")
        return row["checked"], row["held_up"]

    # A comment that was drawn stays in the sample, with its latest finding.
    site.rule(first, "major-1", "mistaken")
    assert counts() == ("25", "17")
    site.run("note", "withdrawal", second, "--text", "A poor review.")
    assert counts() == ("25", "17")
    site.run("note", "hold", second)
    assert counts() == ("25", "17")
    site.run("note", "hold", "2501.00002")
    assert counts() == ("25", "17")
