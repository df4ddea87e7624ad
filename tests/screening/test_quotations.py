"""One rule takes quotations of all that is kept back out of every place that can quote it."""

import json
import re
import tempfile
import zlib
from base64 import b64decode
from html import unescape
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from site_builder.model.vocabulary import REMOVED, WITHHELD
from site_builder.screening.redaction import copies
from site_builder.text import cutting
from tests.helpers import Site, record, with_comments

ID, PAPER = record()["id"], "2501.00001"
CHARGE = "It contains an inserted paragraph that reads like an attempt to coach the reviewer."
SECOND = "It appears to be an attempt to influence the review, and it is not what it should be."
WORDS = "The zzone wall was one that the zztwo gauge was on when it rained in the zzthree night."
STAGE = '[[stage]]\ntitle = "Rebuttal"\nfields = ["author_rebuttal.response"]\n'


def day(number):
    return f"2026-08-{12 + number}T06:00Z"


@pytest.fixture
def redacted(site):
    site.add(record(lead=f"It is neat. {CHARGE} {SECOND}"), record(2, own_words=True))
    assert site.run("decide", ID, "--redact", "charges").status == 0
    return site


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ('"contains an inserted paragraph ... an attempt to coach the reviewer"', '"# ... #"'),
        ("“an inserted paragraph […] like an attempt … coach”", "“# […] # … #”"),
        ('"[this is] an attempt to influence the review"', '"[this is] #"'),
        ('"[i]t contains an inserted paragraph [here]"', '"[i]t # [here]"'),
        ("We made an attempt to coach the reviewer, it says.", "We made #, it says."),
        ("So, and it is not what it should be, no.", "So, #, no."),
    ],
)
def test_a_reply_loses_a_quotation_with_gaps(redacted, typed, shown):
    redacted.note("reply", typed)
    assert "it quotes redacted" in redacted.build().err
    assert shown.replace("#", REMOVED) in redacted.page().text


def test_common_words_stay(redacted):
    reply = 'It is not what it seems. We made "an attempt ... to be" brief.'
    redacted.note("reply", reply)
    assert "quotes" not in redacted.build().err
    assert reply in redacted.page().text


@pytest.mark.parametrize(
    "title", ["Contains an inserted paragraph", "On an attempt to coach the reviewer"]
)
@pytest.mark.parametrize("form", ['+++\ntitle = "{}"\n+++\nHello.', "# {}\n\nHello."])
def test_an_issues_title_loses_its_quotation(redacted, title, form):
    redacted.write("issues/2026-W33.md", form.format(title))
    redacted.build_for_host()
    assert redacted.files_with("inserted paragraph") == redacted.files_with("to coach") == []


@pytest.mark.parametrize("is_redacted", [True, False])
def test_a_simulated_rebuttal_loses_part_of_a_sentence(site, is_redacted):
    answer = {"response": "We deny that the zztwo gauge was on when it rained, zzstays."}
    site.write("site.toml", STAGE)
    site.add(record(lead=f"{CHARGE} {WORDS}", author_rebuttal=answer))
    if is_redacted:
        site.run("decide", ID, "--redact", "lead")
    site.build_for_host()
    assert f"We deny {REMOVED if is_redacted else WITHHELD}, zzstays." in site.page().text
    assert site.files_with("zztwo") == []


def test_a_charge_that_another_papers_review_makes_stays_out_of_this_papers_reply(redacted):
    redacted.add(record(3, lead=CHARGE)).run("decide", record(3)["id"], "--allow", "lead")
    redacted.note("reply", f"> {CHARGE}")
    redacted.build()
    assert "coach" not in redacted.page().text


def quoting_site(site):
    site.markdown("pages/news.md", f"The model wrote: {WORDS} So zzstays.")
    return site.add(record(2, own_words=True))


@pytest.mark.parametrize("kind", ["hold", "withdrawal"])
def test_the_words_of_a_held_or_withdrawn_review_go(site, kind):
    quoting_site(site).add(with_comments(1, WORDS)).note(kind, f"It said “{WORDS}”")
    assert "it quotes" in site.build_for_host().err
    assert site.files_with("zzone") == []
    assert f"The model wrote: {WITHHELD}. So zzstays." in site.page("news/").text


def test_the_words_of_a_waiting_review_come_out_with_it(site):
    quoting_site(site).settings(wait_days=3).edition(day(5))
    site.add(with_comments(1, WORDS)).note("reply", f"> {WORDS}", review=ID)
    site.edition(day(6))
    assert site.files_with("zzone") == []
    site.run("save", ID, "-o", "early.html")
    assert (site.root / "early.html").read_text().count("zzthree night") >= 2
    site.edition(day(10))
    assert WORDS in site.page("news/").text
    site.add(with_comments(1, "In other words.")).edition(day(11), "--release", ID)
    assert WORDS in site.page("news/").text


@pytest.mark.parametrize("place", ["review", "abstract"])
def test_words_that_any_published_paper_has_stay(site, place):
    quoting_site(site).add(with_comments(1, WORDS)).note("hold")
    site.build()
    if place == "review":
        site.add(with_comments(3, f"Oddly, {WORDS}"))
    else:
        site.lines("papers.jsonl", [{"id": "2501.00002", "title": "Moss", "abstract": WORDS}])
    assert "quotes" not in site.build().err
    assert WORDS in site.page("news/").text
    site.lines("papers.jsonl", [{"id": "2501.00002", "title": "Moss"}])
    site.add(with_comments(3, "In other words.")).build()
    assert site.files_with("zzone") == []


def delete_record(site):
    (site.content / f"reviews/{ID}.json").unlink()


def test_an_edition_remembers_the_words_of_a_deleted_record(site):
    quoting_site(site).add(with_comments(1, WORDS, lead=SECOND)).edition(day(1))
    site.note("withdrawal")
    site.markdown("pages/short.md", '"zztwo gauge was ... the zzthree night"')
    site.edition(day(2))
    delete_record(site)
    site.forget()
    site.markdown("pages/later.md", SECOND)
    site.edition(day(3))
    assert site.files_with("zztwo") == site.files_with("to influence") == []
    assert "zztwo" not in site.editions_file.read_text()


def test_a_record_may_be_deleted_on_the_day_that_it_is_withdrawn(site):
    quoting_site(site).add(with_comments(1, WORDS)).edition(day(1))
    site.note("withdrawal")
    delete_record(site)
    site.edition(day(2))
    assert site.files_with("zztwo") == []
    site.forget()
    site.build()
    assert site.files_with("zztwo") == []


def test_a_build_stops_while_it_quotes_a_record_that_it_cannot_remember(site):
    quoting_site(site).add(with_comments(1, WORDS)).note("withdrawal")
    site.build()
    delete_record(site)
    for _ in range(2):
        assert "news.md: it quotes a held or withdrawn" in site.build(status=1).err
    site.markdown("pages/news.md", "Reworded.")
    site.build()


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ("a <b **c** d> e", "a # e"),
        ("**a <b** c> d", "**a #** d"),
        ("a <b *c> d*", "a *# d*"),
        ("*a <b* c **d> e**", "*a #* **# e**"),
        ("[a <b](/x_y/) c> d", "[a #](/x_y/) d"),
        ("<a [b> c](/x/)", "[# c](/x/)"),
        ("<a [b](/x/) c>(sic)", "# (sic)"),
        ("`a <b` c> and `d`", "`a #` and `d`"),
        ("<a $x_i * y$ and 2*z> b", "# b"),
        ("<a[^1] b> c", "#[^1] c"),
        ("\\<alpha b>", "#"),
        ("> <a\n> b> c", "> # c"),
        ("- x <a\n- b\n\n3. c> y", "- x #\n- #\n\n3. # y"),
        ("| x <a | b |\n|-|-|\n| c> | y |", "| x # | # |\n|-|-|\n| # | y |"),
        ("```\n<a\n```\nb> c", "```\n#\n```\n# c"),
    ],
)
def test_a_cut_leaves_the_markdown_whole(typed, left):
    """The words between < and > go."""
    start, end = typed.index("<"), typed.rindex(">")
    text = typed[:start] + typed[start + 1 : end] + typed[end + 1 :]
    assert cutting.with_marks(text, [(start, end - 1, REMOVED)]) == left.replace("#", REMOVED)


# Any quotation, in any place

# No template has one of these beside a person's text, where it would lengthen a run by chance.
FILLER = ["which", "were", "than", "whether", "because", "would", "could", "been", "such", "into"]
FORMS = ["{}", '"{}"', "“{}”", "> {}", "**{}**", "[{}](/about/)", "- {}", "`{}`", "## {}", "({})"]
JOINTS = [" "] * 12 + [", ", "\n", " ... ", " [sic] ", " *", "* ", "&nbsp;", "\n\n", " — ", "\n2. "]
PLACES = ["reply", "signature", "title", "introduction", "pick", "page", "description", "stage"]
WAYS = ["redacted", "withheld", "held", "withdrawn", "deleted", "waiting"]


@st.composite
def quotations(draw, words):
    start = draw(st.integers(0, len(words) - 8))
    quoted = words[start : draw(st.integers(start + 8, len(words)))]
    text = "".join(word + draw(st.sampled_from(JOINTS)) for word in quoted[:-1]) + quoted[-1]
    return draw(st.sampled_from(FORMS)).format(draw(st.sampled_from([str, str.upper]))(text))


def runs_in(text):
    words = re.findall(r"[^\W_]+", text.lower())
    return set(zip(*(words[start:] for start in range(8)), strict=False))


def indexed_text(site):
    """The words of the search index, put back in order from their compressed places."""
    by_place = {}
    for path in site.out.glob("search/0/words/places*.js"):
        words, counts, packed = json.loads(path.read_text().partition(",")[2][:-1])
        planes = np.frombuffer(zlib.decompress(b64decode(packed)), np.uint8).reshape(4, -1)
        places = planes.T.copy().view("<u4").ravel().tolist()
        by_place |= zip(places, np.repeat(words.split(), counts), strict=True)
    return " ".join(by_place[place] for place in sorted(by_place))


def runs_on(site):
    found = runs_in(indexed_text(site))
    for name, data in site.files().items():
        if data and not name.startswith("static/"):
            text = data.decode()
            found |= runs_in(text) | runs_in(re.sub(r"<[^<>]*>|\\n", " ", unescape(text)))
    return found


def keep_back(site, way, secret, texts):
    """Publishes two other reviews, and the one with the secret unless that is to wait."""
    text = f"The data were fabricated. {secret}" if way == "withheld" else secret
    in_same_review = way in ("redacted", "withheld")
    stage = {"response": texts["stage"]} if in_same_review else None
    site.write("site.toml", f"wait_days = {3 * (way == 'waiting')}\n{STAGE}")
    secretive = with_comments(1, text, author_rebuttal=stage, own_words=True)
    site.add(record(2), *([] if way == "waiting" else [secretive])).edition(day(4))
    site.add(secretive)
    if way == "redacted":
        site.run("decide", ID, "--redact", "referee_report.major_comments[0]")
    elif way in ("held", "withdrawn", "deleted"):
        site.note("hold" if way == "held" else "withdrawal", texts["reply"], "gone")
    if way == "deleted":
        site.edition(day(5))
        delete_record(site)
        site.forget()


def test_no_output_has_eight_words_that_only_kept_back_text_has(is_long):
    @settings(max_examples=600 if is_long else 24)
    @given(
        st.sampled_from(WAYS),
        st.permutations(FILLER),
        st.data(),
    )
    def check(way, filler, data):
        words = [*filler, "zzone", *filler[::-3], "zztwo", *filler[1::2], "zzthree"]
        texts = {place: data.draw(quotations(words)) for place in PLACES}
        lines = {place: " ".join(text.split()) for place, text in texts.items()}
        with tempfile.TemporaryDirectory() as folder:
            site = Site(Path(folder))
            keep_back(site, way, " ".join(words) + ".", texts)
            for paper in (PAPER, "2501.00002"):
                site.note("reply", texts["reply"], paper, paper=paper, by=lines["signature"])
            pick = f'{{paper = "2501.00002", why = {json.dumps(texts["pick"])}}}'
            front = f"title = {json.dumps(lines['title'])}\npicks = [{pick}]"
            site.write("issues/2026-W33.md", f"+++\n{front}\n+++\n{texts['introduction']}")
            body = f"Zzstays here.\n\n{texts['page']}"
            site.markdown(
                "pages/own.md", body, title=lines["title"], description=lines["description"]
            )
            site.edition(day(6))
            assert runs_on(site) & runs_in(" ".join(words)) == set()
            assert "Zzstays here." in site.page("own/").text
            assert "claim number 2" in indexed_text(site)

    check()


@given(st.text() | st.text("aé_ß\0’İ١-"))
def test_the_words_are_those_on_which_stored_digests_rest(text):
    assert copies.words_of(text) == re.findall(r"[^\W_]+", text.casefold())
