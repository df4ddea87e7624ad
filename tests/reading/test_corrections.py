import feedparser

from tests.helpers import BASE, Site, broken_links, record


def entries(site):
    feed = feedparser.parse(site.read("corrections/feed.xml"))
    assert not feed.bozo
    return feed.entries


def test_it_lists_rulings_corrections_and_withdrawals_newest_first(site):
    site.add(record(1), record(2))
    site.lines("papers.jsonl", [{"id": f"2501.0000{n}", "title": f"A <b> & zz{n}"} for n in (1, 2)])
    site.note("ruling", "Words 1.", name="a", comment="major-1", finding="unclear")
    site.note("withdrawal", "Words 2.", name="b", paper="2501.00002", date="2026-09-02")
    site.note("correction", "Words 3.", name="c", date="2026-09-03")
    site.note("reply", "Words 4.", name="d")
    site.build_for_host()
    text = site.page("corrections/").text
    assert text.index("Words 3.") < text.index("Words 2.") < text.index("Words 1.")
    assert "Words 4." not in text
    assert "A <b> & zz1" in text
    assert site.files_with("zz2") == broken_links(site.out) == []
    correction, withdrawal, ruling = entries(site)
    assert correction.title == "Correction (the machine review of A <b> & zz1)"
    assert withdrawal.link == f"{BASE}papers/2501.00002/"
    assert ruling.link == f"{BASE}papers/2501.00001/#major-1-{record()['id'][:8]}"


def test_an_entry_keeps_its_id_through_a_mended_typo_and_a_second_note(site):
    site.add(record()).note("correction", "A tpyo.")
    site.build_for_host()
    [first] = entries(site)
    site.note("correction", "The typo.")
    site.note("correction", "Another.", name="note-2")
    site.build_for_host()
    by_id = {entry.id: entry.content[0].value for entry in entries(site)}
    assert len(by_id) == 2
    assert "The typo." in by_id[first.id]


def test_a_hold_leaves_no_trace_in_the_corrections(site, tmp_path_factory):
    site.add(record(1), record(2), record(3, arxiv_id="2501.00001", verdict="ACCEPT"))
    site.note(
        "ruling",
        name="a",
        review=record(1)["id"],
        comment="major-1",
        finding="mistaken",
    )
    site.note("withdrawal", name="b", review=record(3)["id"], scope="review")
    site.note("correction", name="c")
    site.note("hold", "", name="d")
    site.build_for_host()
    without = Site(tmp_path_factory.mktemp("without")).add(record(2))
    without.build_for_host()
    assert site.files() == without.files()


def test_a_ruling_goes_out_with_its_waiting_review(site):
    site.add(record(2)).settings(wait_days=7).edition("2026-09-01")
    site.add(record(1)).edition("2026-09-02")
    site.note("ruling", "The zzreason.", review=record(1)["id"], finding="set-aside")
    site.edition("2026-09-03")
    assert site.files_with("zzreason") == []
    site.edition("2026-09-10")
    assert entries(site)[0].updated == "2026-09-10T00:00:00Z"


def test_a_long_list_has_pages_that_a_new_note_leaves_alone(site):
    site.add(record()).settings(page_size=2)
    for day in range(1, 6):
        site.note("correction", f"Day {day}.", name=f"n{day}", date=f"2026-09-0{day}")
    site.build_for_host()
    oldest = site.read("corrections/page/1/index.html")
    assert "Day 1." in oldest
    assert "Day 1." not in site.page("corrections/").text
    site.note("correction", "Day 6.", name="n6", date="2026-09-06")
    site.build_for_host()
    assert "Day 2." in site.page("corrections/page/1/").text
    assert len(entries(site)) == 6
    assert broken_links(site.out) == []


def test_the_editors_own_page_keeps_the_address(site):
    site.add(record()).note("correction")
    site.markdown("pages/Corrections.md", "Our own zzpolicy.")
    assert "error" not in site.build_for_host().err
    assert "zzpolicy" in site.page("corrections/").text
    assert "Words of a person." in site.page("corrections~1/").text
    assert "../../corrections~1/" in site.page().links
    assert feedparser.parse(site.read("corrections/feed.xml")).feed.link == f"{BASE}corrections~1/"
    assert broken_links(site.out) == []


def test_the_editors_own_files_in_the_output_folder_keep_their_addresses(site):
    own = [site.out / "corrections/index.html", site.out / "data/reviewers.csv"]
    for path in own:
        path.parent.mkdir(parents=True)
        path.write_text("Ours.")
    site.add(record()).build_for_host()
    site.add(record(2)).build_for_host()
    assert [path.read_text() for path in own] == ["Ours.", "Ours."]
    assert "../data~1/reviewers.csv" in site.page("data/").links
    assert "Nothing has been ruled on" in site.page("corrections~1/").text
    assert broken_links(site.out) == []
