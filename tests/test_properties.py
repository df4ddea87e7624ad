"""What holds for any input. `--hypothesis-profile long` makes these a fuzzer."""

import json
import re
from xml.etree import ElementTree

from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from site_builder import ids, urls
from site_builder.decode import json_stream
from site_builder.problems import Problem, Unreadable
from site_builder.screening import admit
from site_builder.screening.checked import CheckedReview
from site_builder.screening.redaction import copies
from site_builder.screening.rules import Policy
from site_builder.text import characters, escapes, opening, outline, prose
from tests.helpers import Page, record

PIECES = [
    *("$", "$$", "\\(", "\\)", "\\[", "\\]", "\\", "*", "**", "`", "[", "]", "[7]", "{", "}", "("),
    *(")", " ", "\n", "\n\n", "\t", "\r", "x", "ab", "12", "_", "^", "%", "<", ">", "&", '"', ":"),
    *("&amp;", "https://a.org/", "arXiv:2101.00001", "\\frac", "\\text{", "\\sqrt", "\\left", "."),
    *("\\begin{matrix}", "\\end{matrix}", "\\\\", "[Removed by the editor]", "\0", "é", "\ud800"),
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25).map("".join)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3)
    ),
    max_leaves=6,
)
POLICY = Policy(withhold=True)


def as_pattern(element):
    """A pattern for the text that the HTML was made from: only delimiters may be missing."""

    def literal(text):
        return re.escape("".join((text or "").split()))

    if element.tag == "math":
        return r"(?:\$.+\$|\\\(.+\\\)|\\\[.+\\\])"
    mark = {"strong": r"\*\*", "em": r"\*", "code": "`"}.get(element.tag, "")
    inside = "".join(as_pattern(child) + literal(child.tail) for child in element)
    return mark + literal(element.text) + inside + mark


@given(texts)
def test_any_text_gives_well_formed_html_and_loses_no_character(text):
    text = characters.clean(text)
    html = prose.blocks(text, {"7": "cite-1"})
    tree = ElementTree.fromstring(f"<div>{html.replace('<br>', '<br/>')}</div>")
    assert re.fullmatch(as_pattern(tree), "".join(text.split()), re.DOTALL)
    assert "\n" not in prose.plain(text)


@given(st.lists(texts | st.sampled_from([". The", "It is. ", "\n- "]), max_size=4).map("".join))
def test_marking_an_opening_sentence_keeps_the_html_whole(text):
    html = outline.outlined(characters.clean(text), {"7": "cite-1"}, True)
    before, after, _ = (
        ElementTree.fromstring(f"<div>{part.replace('<br>', '<br/>')}</div>")
        for part in (html, opening.marked(html), opening.sentence(html))
    )
    assert "".join(before.itertext()) == "".join(after.itertext())


SCRIPT_PIECES = ["_", "^", "_{", "^{", "}", "^(", ")", "x", "θ", "sum", "hat", "2", "-", "||", " "]
SCRIPT_PIECES += ["**", "*", "`", "$", "\n", "<", "&", "[7]", "T"]


@given(texts | st.lists(st.sampled_from(SCRIPT_PIECES), max_size=20).map("".join))
@example("**w_{y_i** x}^(a<b)")
def test_setting_scripts_changes_no_text(text):
    def text_of(scripts):
        html = prose.blocks(characters.clean(text), {"7": "cite-1"}, scripts)
        return "".join(ElementTree.fromstring(f"<p>{html.replace('<br>', '')}</p>").itertext())

    assert text_of(scripts=True) == text_of(scripts=False)


@given(texts)
def test_cleaning_leaves_no_control_character(text):
    assert not re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", characters.clean(text))


@given(texts)
def test_any_text_stays_text_in_markdown(text):
    text = characters.one_line(text)
    page = Page(MarkdownIt("commonmark").enable("strikethrough").render(escapes.markdown(text)))
    assert page.text.strip() == text
    assert set(page.tags) <= {"p"}


def paths(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from paths(child, (*path, key))


@given(st.sampled_from(list(paths(record()))[1:]), values)
def test_any_value_in_any_field_gives_a_review_or_a_clear_problem(path, value):
    target = whole = record()
    for key in path[:-1]:
        target = target[key]
    target[path[-1]] = value
    checked, _ = admit.admit(json.dumps(whole).encode(), POLICY)
    errors = [problem for problem in checked.problems if problem.level != "warning"]
    assert bool(errors) != isinstance(checked, CheckedReview)
    assert all(error.field.startswith(path[0]) and error.cause and error.remedy for error in errors)


def pieces_of(data, block=7):
    found = []
    try:
        found += json_stream.split(
            iter([data[at : at + block] for at in range(0, len(data), block)])
        )
    except Unreadable as error:
        found.append(error.problem)
    return found


@given(
    st.lists(st.dictionaries(texts, values, max_size=3), max_size=4),
    st.sampled_from([None, 0, 2, "\t"]),
    st.sampled_from(["array", "", " ", "\n", "\r\n", "\r", "\n\n", ",\n"]),
)
def test_the_splitter_finds_each_object_in_any_layout(objects, indent, between):
    each = (json.dumps(item, indent=indent) for item in objects)
    text = json.dumps(objects, indent=indent) if between == "array" else between.join(each)
    found = [json.dumps(json.loads(piece.data)) for piece in pieces_of(text.encode())]
    assert found == list(map(json.dumps, objects))


JSON_PIECES = [b"{", b"}", b"[", b"]", b'"', b"\\", b":", b",", b"\n", b" ", b"1", b"NaN", b"\xff"]
JSON_PIECES += [b'"arxiv_id":"a/b"', b'"verdict":"x"', b'"\\ud800"', b"//", b"{}", b"\n{"]


@given(st.lists(st.sampled_from(JSON_PIECES) | st.binary(max_size=2), max_size=30).map(b"".join))
@example(b"]")
def test_any_bytes_give_reviews_or_clear_problems(data):
    for piece in pieces_of(data):
        if isinstance(piece, Problem):
            assert piece.cause and piece.remedy
        else:
            checked, _ = admit.admit(piece.data, POLICY)
            assert isinstance(checked, CheckedReview) or checked.problems


@given(st.integers(1, 366))
def test_a_line_cut_short_costs_no_other_line(length):
    line = json.dumps({"a": [{"b": "text"}, {"c": [1, 2]}] * 12}).encode()
    found = pieces_of(b"\n".join([line, line[:length], line, line]), block=500)
    assert [piece.line for piece in found if isinstance(piece, Problem)] == [2]
    assert [piece.line for piece in found if not isinstance(piece, Problem)] == [1, 3, 4]


name_parts = st.sampled_from(
    ["a", "A", "con", "NUL", ".", "-", "page", "1", "index.html", "x" * 70]
)
names = st.lists(name_parts, min_size=1, max_size=3).map("".join)


@given(st.sets(st.tuples(names, names).map("/".join), max_size=20))
def test_accepted_ids_have_safe_and_distinct_paths(candidates):
    accepted = [name for name in candidates if ids.parse_paper(name)]
    addresses = [urls.paper(name) for name in accepted]
    assert len({address.lower() for address in addresses}) == len(accepted)
    for address in addresses:
        assert not address.startswith(("papers/page/", "papers/index.html/"))
        for part in address.split("/")[:-1]:
            assert re.fullmatch(r"[a-z0-9][a-z0-9._~-]{0,63}", part) and not part.endswith(".")
            assert part.partition(".")[0] not in ("con", "nul")


@given(st.text("aB. \n\t\xa0\u2028\x1f"))
def test_a_key_has_single_spaces_whatever_the_text_had(text):
    """Stored pins rest on this, and `key_of` has a quicker way for tidy texts."""
    assert copies.key_of(text) == (" ".join(text.casefold().split()).rstrip(". ") or text)
