import tomllib

from hypothesis import given
from hypothesis import strategies as st

from site_builder.editing import toml_edits

ITEMS = ['"a"', "'b # c'", '"d,]"', '{paper = "e", why = "# f"}', '"""g\n"]"""']
GAPS = st.sampled_from(["", " ", "\n  ", " # zz, ]\n", "\n  # zz '\n  "])


@given(st.data(), st.lists(st.sampled_from(ITEMS), unique=True), st.booleans())
def test_any_list_can_be_edited_and_keeps_its_comments(data, items, has_last_comma):
    inside = ",".join(data.draw(GAPS) + item + data.draw(GAPS) for item in items)
    inside += "," * (has_last_comma and bool(items)) + data.draw(GAPS)
    text = f"# zz\nlist = [{inside}] # zz\n[table]\nkey = 1 # zz\n"
    old = tomllib.loads(text)["list"]
    new = [item for item in old if data.draw(st.booleans())]
    new += data.draw(st.lists(st.sampled_from(["new", {"paper": '"\n+++'}]), max_size=2))
    result = toml_edits.changed(text, lambda values: values.update(list=new, added=["x"]))
    assert tomllib.loads(result) == {"list": new, "added": ["x"], "table": {"key": 1}}
    assert result.count("# zz") == text.count("# zz")
