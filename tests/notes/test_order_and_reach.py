"""Notes read in the order in which they were written, and name and reach the words they are on."""

import re

from tests.helpers import broken_links, record, toml, with_comments

PAPER, ID = "2501.00001", record()["id"]
WALL, RAIN = "One wall is too few for any claim about moss.", "The rain was not measured at all."


def test_an_exchange_of_one_day_reads_forwards(site):
    site.add(record())
    for kind, text in (("reply", "zzc"), ("correction", "zzb"), ("reply", "zza")):
        site.run("note", kind, PAPER, "--comment", "major-1", "--text", text)
    for name, text in (("typed-10", "zzx"), ("typed-9", "zzy"), ("typed", "zzz")):
        site.note("reply", text, name, comment="major-1")
    site.build()
    assert re.findall(r"zz(\w)", site.page().html.partition("<pre>")[0]) == list("zyxcba")


def test_a_day_of_corrections_opens_with_what_was_mistaken(site):
    findings = ["upheld", "mistaken", "unclear", "upheld", "fixed"]
    site.add(with_comments(1, *(f"Point {number}." for number in range(5))))
    for number, finding in enumerate(findings, 1):
        site.rule(ID, f"major-{number}", finding)
    site.build()
    shown = re.findall(r'class="note ruling (\w+)', site.page("corrections/").html)
    assert shown == ["mistaken", "fixed", "unclear", "upheld", "upheld"]


def test_a_ruling_reaches_the_same_words_in_an_earlier_review_and_in_a_stage(site):
    fields = ["author_rebuttal.responses[].comment"]
    site.write("site.toml", "[[stage]]\n" + toml({"title": "Rebuttal", "fields": fields}))
    rebuttal = {"responses": [{"comment": f"[Section 2] {WALL}"}, {"comment": RAIN}]}
    later = with_comments(2, WALL, RAIN, arxiv_id=PAPER, author_rebuttal=rebuttal)
    site.add(with_comments(1, RAIN, WALL), later).rule(later["id"], "major-1", "mistaken", "zzwhy")
    site.build_for_host()
    first, second = site.page(f"papers/{PAPER}/{ID[:8]}/").html.split('<li id="major-')[1:]
    assert "zzwhy" in second and "written on another review" in second and "zzwhy" not in first
    stage = site.page().html.partition('id="stage-rebuttal"')[2].partition("</details>")[0]
    assert stage.count("Mistaken") == 1 and stage.index("Mistaken") < stage.index(WALL)
    assert site.page("corrections/").text.count("zzwhy") == 1 and broken_links(site.out) == []


def test_a_reply_to_a_dropped_comment_says_which_it_answers(site):
    site.add(with_comments(1, WALL, RAIN))
    site.run("note", "reply", ID, "--comment", "major-2", "--text", "We measured it.")
    site.add(with_comments(1, WALL)).build()
    assert "It answers what was major comment 2, whose words are no longer" in site.page().text


def test_decide_takes_a_paper_only_if_it_has_one_review(site):
    assert site.add(record()).run("decide", f"arXiv:{PAPER}", "--redact", "lead").status == 0
    refusal = site.add(record(2, arxiv_id=PAPER)).run("decide", PAPER, "--redact", "falsifier")
    assert refusal.status == 1 and f"name its review: {ID}" in refusal.err
