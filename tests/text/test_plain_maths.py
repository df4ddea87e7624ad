import json
import re
from pathlib import Path

import pytest

from site_builder.text import prose
from tests.helpers import record

CASES = json.loads(Path(__file__).with_name("plain_maths_cases.json").read_text(encoding="utf-8"))
UNSEEN = re.compile(r'<span class="typed">[^<]*</span>')
COMMENTS = [{"comment": "The bound ||θ_i||_2^2 fails."}, {"comment": "So does $y$ with z_{k+1}."}]


@pytest.mark.parametrize("case", CASES, ids=[case["typed"] for case in CASES])
def test_case(case):
    assert UNSEEN.sub("", prose.inline(f"So {case['typed']} here")) == f"So {case['shown']} here"


def test_names_in_a_block_of_code_stay_as_typed():
    assert "<sub>" not in prose.blocks("Run\n```\na = 1\n\nx_i = 2\n```", {})


def test_scripts_are_set_on_pages_and_rows_and_nowhere_else(site):
    claim = {"pith_extraction__feed_headline": "Sorting in O(n^2)"}
    site.add(record(referee_report__major_comments=COMMENTS, **claim)).build_for_host()
    shown = UNSEEN.sub("", site.page().html)
    assert "||θ<sub>i</sub>||<sub>2</sub><sup>2</sup>" in shown
    assert "z<sub>k+1</sub>" in shown
    assert "<title>Sorting in O(n^2)" in shown
    assert "O(n<sup>2</sup>)" in UNSEEN.sub("", site.page("").html)
    assert all(name.endswith(".html") for name in site.files_with('<sup><span class="typed">'))


def test_the_setting_changes_no_text_of_a_review(site):
    def comments():
        site.build()
        page = site.page()
        return page.tags.count("sub"), re.search(r"(?s)The bound.*z_\{k\+1\}", page.text)[0]

    site.add(record(referee_report__major_comments=COMMENTS))
    count, text = comments()
    site.settings(plain_maths=False)
    assert count >= 3
    assert comments() == (0, text)
