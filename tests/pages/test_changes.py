import pytest

from tests.helpers import Page, broken_links, record

BASELINE = "No baseline is tuned, so the gain over the rain gauges in Table 2 may be luck."
REWORDED = "The baselines are still not tuned; the gain over rain gauges in Table 3 could be luck."
DROPPED = "The moss was sampled in one street only, which limits what can be concluded."
ADDED = "The new appendix divides by a variance that can be zero."
SECRET = "The zzremoved passage is long enough to be quoted."


def review(number, *texts, **changes):
    comments = [{"section": "§1", "comment": text} for text in texts]
    changes |= {"paper_version": number, "referee_report__major_comments": comments}
    return record(number, arxiv_id="2501.00001", **changes)


def test_it_sorts_comments_into_new_persisting_and_dropped(site):
    site.add(
        review(1, DROPPED, BASELINE, SECRET), review(2, REWORDED, SECRET, ADDED, verdict="ACCEPT")
    )
    named = ["referee_report.major_comments[2]"]
    site.note("note", "", review=record(1)["id"], redact=named)
    site.build_for_host()
    page = site.page("papers/2501.00001/changes/")
    facts, *parts = (Page(part).text for part in page.html.split("<h3>"))
    found = [
        [text for text in (ADDED, BASELINE, REWORDED, DROPPED) if text in part] for part in parts
    ]
    assert found == [[ADDED], [BASELINE, REWORDED], [DROPPED]]
    assert "Machine verdictRejectAccept" in facts
    assert "matched automatically" in facts
    assert "Not compared: 2 comments" in page.text
    assert site.files_with("zzremoved") == []
    assert "../../papers/2501.00001/changes/" in site.page().links
    assert broken_links(site.out) == []


def test_two_reviewers_are_not_compared(site):
    site.add(review(1, BASELINE), review(2, ADDED, review_digest={"reviewer": "b"})).build()
    assert not (site.out / "papers/2501.00001/changes").exists()


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("redact", [False, True])
def test_a_comment_that_is_kept_back_is_neither_dropped_nor_new(site, order, redact):
    charged = f"{REWORDED} The zzcharge data were fabricated."
    texts = [(BASELINE, DROPPED), (charged,)][::order]
    site.settings(charges="withhold").add(review(1, *texts[0]), review(2, *texts[1]))
    if redact:
        name = record(2 if order == 1 else 1)["id"]
        site.note("note", "", review=name, redact=["referee_report.major_comments[0]"])
    site.build()
    text = site.page("papers/2501.00001/changes/").text
    assert (
        "0 new, 0 persisting, 1 dropped" if order == 1 else "1 new, 0 persisting, 0 dropped"
    ) in text
    assert "Not compared: 2 comments" in text
    assert site.files_with("zzcharge") == []
