"""A reasoning model's <think> block is no part of its review."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from site_builder.records.derived_id import derived_id
from site_builder.records.read import read_record
from site_builder.screening.redaction.pins import pin_of
from site_builder.text import think_tags
from tests.helpers import record, with_comments
from tests.importers.foreign_files import bot_review, imports

THOUGHT = "Okay, the zzthought for the editor is that they are amateurs."
WORDS = "The spring is cheap."


def cleaned(text):
    return think_tags.without(text, think_tags.blocks(text))


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (f"<think>{THOUGHT}</think>{WORDS}", WORDS),
        (f"<THINK>\n{THOUGHT}\n\n{THOUGHT}\n</THINK>\n\n{WORDS}", WORDS),
        (f"<thinking>{THOUGHT}</thinking> {WORDS}", WORDS),
        (f"<think>\n\n</think>\n\n{WORDS}", WORDS),
        (f"<think>zzthought</think> {WORDS}", WORDS),
        (f"{THOUGHT}\n</think>\n\n{WORDS}", WORDS),
        (f"so zzthought it is</think>{WORDS}", WORDS),
        (f"so zzthought it is </think> {WORDS}", WORDS),
        (f"{THOUGHT}</think>", ""),
        (f"{WORDS}\n\n<think>{THOUGHT}", WORDS),
        (f"One. <think>{THOUGHT}</think> Two.\n\n<think>Hm.</think>Three.", "One. Two.\n\nThree."),
        ("One. <think> hm, zzthought again. </think> Two.", "One. Two."),
        ("It is <think>let me see what zzthought says</think> cheap.", "It is cheap."),
        (f"<think>A <think>B.</think> zzthought.</think> {WORDS}", WORDS),
        (f"<think>It drops </think> tags, and `</think>`. {THOUGHT}</think>{WORDS}", WORDS),
        (f"It uses <think> tags. {THOUGHT}\n</think>\n{WORDS}", WORDS),
        ('<think>They say "zzthought.</think> It is" so.', 'It is" so.'),
        ("<think>Hm, zzthought... </think> the spring is cheap.", "the spring is cheap."),
        (f"<think>{THOUGHT}</think> It drops <think> tags.", "It drops <think> tags."),
    ],
)
def test_a_block_goes(typed, shown):
    assert cleaned(typed) == shown


AS_TEXT = [
    'The paper strips "<think>Some Words.</think>" from each answer.',
    "It looks for “</think>” First, and for '<think>' Second.",
    "`<think>Let me see.</think>` is what the model writes.",
    "The template is:\n\n```\n<think>\nYour reasoning.\n</think>\n```\n\nIt is fixed.",
    "The model emits a <think> token before it answers.",
    "All between <think> and </think> is dropped.",
    "It wraps its reasoning in <think>...</think> tags.",
    "<think>…</think> blocks are not scored.",
    "<think> tokens are not counted. </think> marks their end.",
    "The budget is forced by appending </think>. This is crude.",
    "The tags (<think>, </think>) and <think></think> or <think>/</think> are alike.",
    "The form <think>reasoning here</think><answer>42</answer> is rewarded.",
    "The length of **<think>** and **</think>** spans varies.",
    "Parsing of </think>",
    "The <think> Token Budget is arbitrary.",
    "The trace ends at </think> (see Table 2).",
]


@pytest.mark.parametrize("text", AS_TEXT)
def test_a_tag_that_is_text_stays(text):
    assert think_tags.blocks(text) == []


@given(st.lists(st.sampled_from(["<think>", "</think>", " ", "\n", "a", "B.", '"', "`", "..."])))
def test_blocks_lie_in_order_and_nothing_else_is_lost(pieces):
    text = "".join(pieces)
    edges = [0, *(edge for block in think_tags.blocks(text) for edge in block), len(text)]
    assert edges == sorted(edges)
    rest = "".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    assert "".join(cleaned(text).split()) == "".join(rest.split())


def test_no_output_or_message_has_the_thoughts(site):
    block = f"<think>{THOUGHT} The data were fabricated.</think>"
    changes = {"lead": block + WORDS, "verdict": f"{block}reject", "falsifier": AS_TEXT[4]}
    changes |= {"pith_extraction__feed_headline": f"{block} Moss", "proof": {"log": block + "Ok."}}
    site.add(with_comments(1, f"{block}\n\nToo few.", **changes))
    site.write("site.toml", '[[stage]]\ntitle = "Proof"\nfields = ["proof.log"]')
    result = site.build_for_host()
    assert "<think> block, which is left out" in result.err
    assert site.files_with("zzthought") == []
    assert "zzthought" not in result.err + site.run("check").err
    assert all(words in site.page().text for words in (WORDS, "Too few.", "Reject", AS_TEXT[4]))
    assert len(site.problems("thoughts")) == 5
    assert site.status()["charges"] == []


@pytest.mark.parametrize("opening", ["<think>\n", ""])
@pytest.mark.parametrize("heading", ["Let me list them.", "Weaknesses:"])
def test_a_block_goes_whole_although_an_import_has_cut_it_up(site, opening, heading):
    thoughts = f"{opening}{THOUGHT}\n\n{heading}\n- zzthought one\n- zzthought two\n\n{THOUGHT}\n"
    text = f"{thoughts}</think>\n\n{WORDS}\n\nWeaknesses:\n- Too few samples."
    review = bot_review(summary="It weighs moss.", strengths_and_weaknesses=text)
    imports(site, "openreview", [review], "--reviewers", "*")
    site.build_for_host()
    assert site.files_with("zzthought") == []
    shown = site.page("papers/openreview/forum1/").text
    assert all(words in shown for words in ("It weighs moss.", WORDS, "Too few samples."))


def test_the_id_and_the_decisions_are_those_of_the_record_with_its_thoughts(site):
    charge, glued = "The zzallowed data were fabricated.", "Hm.</think>The zzgone wall leans."
    texts = {"lead": f"<think>{THOUGHT}</think> {charge}", "falsifier": f"{glued} Weigh it."}
    without_id = record(id="", **texts)
    review = derived_id(read_record(json.dumps(without_id).encode()).review)
    pins = {'"falsifier.sentence[0]"': pin_of(glued), "lead": pin_of(texts["lead"])}
    decisions = {"allow": ["lead"], "redact": ["falsifier.sentence[0]"], "pins": pins}
    site.add(without_id).note("note", "", review=review, **decisions)
    site.build_for_host()
    assert site.needs() == []
    assert all(words in site.page().text for words in (review, charge, "Weigh it."))
    assert site.files_with("zzgone") == site.files_with("zzthought") == []
