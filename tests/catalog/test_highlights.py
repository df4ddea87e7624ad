"""The rule that chooses highlights, as the pages show it."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import Site, accepted, highlights, record

DAY, WEEK = "issues/2026-08-12/", "issues/2026-w33/"
CHARGE = {"lead": "The authors fabricated the data."}


def in_fields(site, by_number, **more):
    papers = ({"id": f"2501.{n:05}", "categories": c, **more} for n, c in by_number.items())
    site.lines("papers.jsonl", papers)


def test_the_verdict_counts_then_the_reading_group_then_citing_then_novelty(site):
    site.add(
        accepted(1, "CONDITIONAL", "yes", cite=True, novelty_score=10),
        accepted(2, group="no", novelty_score=9),
        accepted(3, group="maybe", novelty_score=8),
        accepted(4, group="maybe", cite=True, novelty_score=2),
        accepted(5, group="maybe", cite=True, novelty_score=3),
        accepted(6, group="yes", novelty_score=1),
    ).build()
    assert [highlights(site, page) for page in ("", DAY, WEEK)] == [[6, 5, 4, 3, 2]] * 3
    assert "None tied" in site.page(DAY).text


def test_fields_take_turns_and_the_ties_are_counted(site):
    site.add(*(accepted(n, group="yes") for n in range(1, 8)), accepted(8, "CONDITIONAL"))
    site.add(*(accepted(n, group="no", novelty_score=n - 10) for n in range(11, 17)))
    fields = {8: "hep-th", 11: "cs.CL", 12: "cs.CL", 13: "cs.CV"}
    in_fields(site, dict.fromkeys(range(1, 17), "cs.LG cs.AI") | fields)
    site.build()
    *of_machine_learning, vision, language = highlights(site, DAY)[:4]
    assert set(of_machine_learning) < set(range(1, 8)) and (vision, language) == (13, 12)
    assert highlights(site, DAY)[4] == 11
    text = site.page(DAY).text
    assert "6 tied" in text and "by a rule from the model’s own scores" in text
    assert not re.search(r"\b(best|top)\b", text, re.I)


def test_a_later_day_changes_no_earlier_highlight(site):
    site.add(*map(accepted, range(1, 8))).build()
    before = highlights(site, DAY)
    later = {"created_at": "2026-08-13", "arxiv_id": f"2501.{before[0]:05}"}
    site.add(record(8, **later), accepted(9, cite=True, created_at="2026-08-13"))
    other = later | {"arxiv_id": f"2501.{before[1]:05}", "review_digest": {"reviewer": "B"}}
    site.add(record(10, **other)).build()
    assert highlights(site, DAY) == before and highlights(site, "") == [9]
    assert not set(before[:2]) & set(highlights(site, WEEK))


@pytest.mark.parametrize("cause", ["hold", "withdrawal", "set-aside", "mistaken", "comment"])
def test_with_editions_a_highlight_that_leaves_has_no_successor(site, cause):
    site.add(*map(accepted, range(1, 9))).edition("2026-08-12T06:00Z")
    first, *others = highlights(site, DAY)
    if cause == "comment":
        in_fields(site, {first: ""}, comments="This paper has been withdrawn by the authors")
    elif cause in ("hold", "withdrawal"):
        site.note(cause, paper=f"2501.{first:05}")
    else:
        site.rule(record(first)["id"], "verdict" if cause == "set-aside" else "major-2", cause)
    site.edition("2026-08-13T06:00Z")
    assert highlights(site, DAY) == others and len(others) == 4


@pytest.mark.parametrize("decision", ["--allow", "--redact"])
def test_a_settled_charge_does_not_make_a_past_highlight(site, decision):
    site.add(*map(accepted, range(1, 7)), accepted(7, cite=True, **CHARGE))
    site.edition("2026-08-12T06:00Z")
    before = highlights(site, DAY)
    assert site.run("decide", record(7)["id"], decision, "charges").status == 0
    site.edition("2026-08-13T06:00Z")
    assert highlights(site, DAY) == before and len(before) == 5 and 7 not in before


FLAWS = ["contested", "charge", "hold", "set-aside", "mistaken"]
reviews = st.fixed_dictionaries(
    {
        "paper": st.integers(1, 14),
        "day": st.sampled_from([12, 12, 13]),
        "verdict": st.sampled_from(["ACCEPT", "ACCEPT", "CONDITIONAL", "REJECT", "Strong reject"]),
        "group": st.sampled_from(["yes", "maybe", "no", None]),
        "cite": st.sampled_from([True, False, None]),
        "novelty": st.sampled_from([2, 7, None]),
        "flaw": st.sampled_from(FLAWS + [None] * 9),
    }
)


def write(site, drawn, withdrawn):
    for n, own in enumerate(drawn):
        changes = {"created_at": f"2026-08-{own['day']}T00:00:{n:02}Z"}
        changes |= {"arxiv_id": f"2501.{own['paper']:05}", "novelty_score": own["novelty"]}
        changes |= CHARGE if own["flaw"] == "charge" else {}
        if own["flaw"] == "contested":
            changes["skeptic_critique__verdict_should_be"] = "REJECT"
        site.add(accepted(n, own["verdict"], own["group"], own["cite"], own_words=True, **changes))
        target = {"name": str(n), "paper": changes["arxiv_id"], "review": record(n)["id"]}
        if own["flaw"] == "hold":
            site.note("hold", scope="review", **target)
        elif own["flaw"] in ("set-aside", "mistaken"):
            comment = "major-1" if own["flaw"] == "mistaken" else "verdict"
            site.note("ruling", finding=own["flaw"], comment=comment, **target)
    papers = [{"id": f"2501.{n:05}", "categories": f"cs.X{n % 3}"} for n in range(1, 15)]
    papers[withdrawn]["comments"] = "Withdrawn: an error in Lemma 2"
    site.lines("papers.jsonl", papers)


def fit_on(day, drawn, withdrawn):
    """By number, the reviews that the rule lets in."""
    shown = [own for own in drawn if own["flaw"] != "hold"]

    def last_verdict(paper, until):
        own = [r for r in shown if r["paper"] == paper and r["day"] <= until]
        return sorted(own, key=lambda r: r["day"])[-1]["verdict"] if own else None

    return {
        n: own
        for n, own in enumerate(drawn)
        if own["day"] == day
        and own["verdict"] in ("ACCEPT", "CONDITIONAL")
        and not own["flaw"]
        and own["paper"] != withdrawn + 1
        and last_verdict(own["paper"], day - 1) != own["verdict"] == last_verdict(own["paper"], day)
    }


def merit(own):
    group = {"yes": 2, "maybe": 1}.get(own["group"], 0)
    return own["verdict"] == "ACCEPT", group, bool(own["cite"]), own["novelty"] or 0


@settings(max_examples=min(settings().max_examples // 8, 600))
@given(st.lists(reviews, min_size=12, max_size=30), st.integers(0, 13))
def test_no_highlight_breaks_the_rule(tmp_path_factory, drawn, withdrawn):
    site = Site(tmp_path_factory.mktemp("rule")).settings(search="off")
    write(site, drawn, withdrawn)
    site.build()
    for day in {own["day"] for own in drawn if own["flaw"] != "hold"}:
        fit, chosen = fit_on(day, drawn, withdrawn), highlights(site, f"issues/2026-08-{day}/")
        assert set(chosen) <= fit.keys()
        papers = {fit[n]["paper"] for n in chosen}
        assert len(papers) == len(chosen) == min(5, len({own["paper"] for own in fit.values()}))
        for passed_over in (own for own in fit.values() if own["paper"] not in papers):
            alike = [fit[n] for n in chosen if fit[n]["paper"] % 3 == passed_over["paper"] % 3]
            assert all(merit(own) >= merit(passed_over) for own in alike)
            assert all(merit(fit[n])[0] >= merit(passed_over)[0] for n in chosen)
            rivals = [fit[n] for n in chosen if fit[n]["verdict"] == passed_over["verdict"]]
            for field in {own["paper"] % 3 for own in rivals}:
                assert sum(fit[n]["paper"] % 3 == field for n in chosen) <= len(alike) + 1
