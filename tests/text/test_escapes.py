import csv
from urllib.parse import unquote, urlsplit

import pytest

from site_builder.text import escapes
from tests.helpers import record


def test_no_html_of_a_record_reaches_the_newsletter(site):
    html = "<img src=x onerror=y> &lt;"
    site.lines("papers.jsonl", [{"id": "2501.00001", "title": html}])
    site.markdown("issues/2026-W33.md", "Words.", picks=["2501.00001"])
    site.add(
        record(pith_extraction__feed_headline=html, desk_editor__headline=html)
    ).build_for_host()
    [file] = site.out.rglob("issue.md")
    text = file.read_text(encoding="utf-8")
    assert "<" not in text
    assert text.count("&lt;img src=x onerror=y&gt; &amp;lt;") >= 2


@pytest.mark.parametrize("cell", ["=1", "\t=1", "\r=1", "  +1", "\n@a", "\xa0-1", "\ta", "＝1"])
def test_a_spreadsheet_runs_no_cell(cell):
    assert list(csv.reader([escapes.csv_line([cell, "a=1"]).decode()])) == [[f"'{cell}", "a=1"]]


def test_a_mail_address_is_encoded(site):
    address = "q&a#%é@digest.example"
    site.settings(contact=address).add(record()).build()
    links = [link for link in site.page().links if link.startswith("mailto:")]
    assert {unquote(urlsplit(link).path) for link in links} == {address}
    assert all(link.isascii() for link in links)


@pytest.mark.parametrize("name", ["day", "inline", "prose", "plain", "label", "url", "absolute"])
def test_a_filter_takes_an_empty_value(site, name):
    site.write("theme/templates/row.html", f"[{{{{ none|{name} }}}}|{{{{ ''|{name} }}}}]")
    site.add(record()).build()
    shown = "../index.html" if name == "url" else ""
    assert f"[{shown}|{shown}]" in site.page("papers/").text
