import re

import pytest

from tests.helpers import BASE, PROJECT, broken_links, record

EXTENDS = '{% extends "builtin/base.html" %}\n'


def test_a_theme_extends_and_replaces(site):
    site.write(
        "theme/templates/base.html", EXTENDS + "{% block masthead %}Our <i>own</i>{% endblock %}"
    )
    site.write(
        "theme/templates/row.html", "<li>Row of {{ entry.card.paper }}{{ entry.card.novelty }}</li>"
    )
    site.write("theme/static/custom.css", ":root { --link: red }")
    site.write("theme/static/icon.svg", "<svg/>")
    site.add(record(novelty_score=None)).build()
    assert "Our <i>own</i>" in site.page().html
    custom = next(link for link in site.page().links if "static/custom." in link)
    assert site.read(custom.removeprefix("../../")) == ":root { --link: red }"
    assert "<li>Row of 2501.00001</li>" in site.page("papers/").html
    assert site.read("static/icon.svg") == "<svg/>"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            EXTENDS + "\n{% block head %}{% if %}{% endblock %}",
            "base.html:3: Expected an expression",
        ),
        (EXTENDS + "{% block head %}\n{{ sight.title }}{% endblock %}", ":3: 'sight' is undefined"),
        (EXTENDS + "{% block head %}{{ site.title|lable }}{% endblock %}", ":2: No filter named"),
        (
            EXTENDS + "{% block head %}{{ 1 / address|length }}{% endblock %}",
            ":2: division by zero",
        ),
        ('\n{% include "gone.html" %}', "base.html:2: there is no template gone.html"),
        ('{% extends "base.html" %}', 'put "builtin/" before the name'),
    ],
)
def test_a_mistake_gives_its_file_and_line_and_changes_nothing(site, text, words):
    site.add(record()).build()
    before = site.files()
    site.write("theme/templates/base.html", text)
    result = site.build(status=1)
    assert "content/theme/templates/base.html:" in result.err
    assert words in result.err
    assert site.files() == before


def test_a_theme_cannot_reach_a_private_field(site):
    site.write("theme/templates/paper.html", "{{ review.referee_report.confidential_remarks }}")
    assert "confidential_remarks" in site.add(record()).build(status=1).err


def test_each_promised_block_can_be_replaced(site):
    manual = (PROJECT / "docs" / "themes.md").read_text(encoding="utf-8")
    blocks = re.findall(r"^\| `(\w+)` \|", manual.split("## Blocks")[1].split("\n## ")[0], re.M)
    assert len(blocks) == 8
    filled = "".join(f"{{% block {b} %}}zz{b}{{{{ super() }}}}{{% endblock %}}" for b in blocks)
    for name in ("paper.html", "list.html"):
        site.write(f"theme/templates/{name}", f'{{% extends "builtin/{name}" %}}{filled}')
    site.add(record()).build()
    html = site.page().html + site.page("papers/").html
    assert [block for block in blocks if f"zz{block}" not in html] == []


def test_a_theme_replaces_a_picture_and_keeps_it_beside_its_own_meta(site):
    site.write("theme/static/pictures/reject.png", b"ours")
    own = '{% extends "builtin/paper.html" %}{% block meta %}{% endblock %}'
    site.write("theme/templates/paper.html", own)
    site.add(record()).build_for_host()
    assert f'content="{BASE}static/pictures/reject.png"' in site.page().html
    assert any("static/paper." in link for link in site.page().links)
    assert site.read("static/pictures/reject.png") == "ours"


def test_each_promised_link_reaches_its_page(site):
    manual = (PROJECT / "docs" / "themes.md").read_text(encoding="utf-8")
    names = re.findall(r"`(\w+)`", re.search("a built-in page:.*", manual)[0])
    assert len(names) == 14
    links = "".join(f"<a href=\"{{{{ '{name}'|link }}}}\">x</a>" for name in names)
    site.write("theme/templates/base.html", f"{EXTENDS}{{% block footer %}}{links}{{% endblock %}}")
    site.add(record()).build_for_host()
    assert broken_links(site.out) == []
