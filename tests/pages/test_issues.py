import re

from markdown_it import MarkdownIt

from tests.helpers import BASE, Page, broken_links, record

INTRODUCTION = "See [the first](/papers/2501.00001/), with $x^2$.\n\n![A plot](plot.png)"


def test_issue_new_drafts_a_shortlist_that_can_be_picked_from(site):
    site.add(*(record(n, verdict=("ACCEPT", "REJECT")[n % 2]) for n in range(40)))
    assert site.run("issue", "new", "2026-w33").status == 0
    path = site.content / "issues" / "2026-W33.md"
    text = path.read_text(encoding="utf-8")
    assert len(re.findall(r'# {paper = "2501', text)) == 30
    site.build()
    assert "picks" not in site.page("issues/2026-w33/").text
    path.write_text(text.replace("# {paper", "{paper", 1), encoding="utf-8")
    site.build("--drafts")
    assert "The editor’s picks" in site.page("issues/2026-w33/").text
    assert "A draft" in site.page("issues/2026-w33/").text


def test_issue_new_never_overwrites(site):
    path = site.write("issues/2026-w33.md", "Mine.")
    assert site.add(record()).run("issue", "new", "2026-W33").status == 1
    assert list(path.parent.iterdir()) == [path]
    assert path.read_text() == "Mine."


def test_a_draft_leaves_no_trace(site):
    site.markdown("issues/2026-W33.md", "zzdraft ![a](a.png)", title="zzdraft", draft=True)
    site.write("issues/a.png", b"zzdraft")
    site.add(record()).publish("--drafts")
    site.publish()
    assert site.files_with("zzdraft") == []


def test_an_issue_has_its_picks_first_then_the_rest_by_verdict(site):
    site.add(record(1), record(2, verdict="CONDITIONAL"), record(3, verdict="ACCEPT"), record(4))
    site.add(record(5, created_at="2026-08-01"), record(6, created_at="2026-09-01"))
    site.markdown("issues/2026-W33.md", "Hello.", title="Moss week", picks=["arXiv:2501.00001"])
    site.publish()
    page = site.page("issues/2026-w33/")
    assert re.findall(r"Moss week|Hello|Claim number \d", page.text) == [
        *("Moss week", "Hello"),
        *(f"Claim number {n}" for n in (1, 3, 2, 4)),
    ]
    assert {"../../issues/2026-w31/", "../../issues/2026-w36/"} <= set(page.links)
    assert "Moss week" in site.page("").text


def test_an_issue_comes_as_markdown_and_as_email_with_absolute_links(site):
    site.markdown("issues/2026-W33.md", INTRODUCTION, picks=["2501.00001"])
    site.write("issues/plot.png", b"picture")
    site.add(record()).publish()
    email = Page(site.read("issues/2026-w33/newsletter/email.html"))
    markdown = Page(MarkdownIt().render(site.read("issues/2026-w33/newsletter/issue.md")))
    for letter in (email, markdown):
        assert len(letter.links) == 4
        assert all(link.startswith(BASE) for link in letter.links)
        assert "Claim number 1" in letter.text
    assert not {"script", "link", "style", "math", "svg"} & set(email.tags)
    assert broken_links(site.out) == []


def test_an_email_stays_under_100_kb(site):
    site.add(*(record(n, desk_editor__headline="Long. " * 900) for n in range(30)))
    site.markdown("issues/2026-W33.md", "Hello.", picks=[f"2501.{n:05}" for n in range(30)])
    site.publish()
    email = site.files()["issues/2026-w33/newsletter/email.html"]
    assert 90_000 < len(email) < 100_000
    assert b"Hello." in email
