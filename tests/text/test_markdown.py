import pytest

from tests.helpers import broken_links, record

PAGE = r"""# How we work

## Steps

| a | b |
|---|---|
| $x_1 * y_1$ | costs $5 or $6 |

$$
a
- b
$$

Also \(z\) and a note[^1]. <script>alert(1)</script>

![A figure](img/My%20Figure.PNG) ![Far](https://elsewhere.example/x.png)

[One](/papers/2501.00001/#major-1), [two](other.md), [three](../about/).

```python
def f(): return "<b>"
```

[^1]: The note.
"""


@pytest.mark.parametrize("base", ["", "https://digest.example/sub/"])
def test_a_page_has_tables_footnotes_maths_images_and_code(site, base):
    site.write("pages/Method.md", PAGE)
    site.write("pages/other.md", "Text.")
    site.write("pages/img/My Figure.PNG", b"picture")
    site.write("pages/img/unused.png", b"unused picture")
    result = site.add(record()).build("--base-url", base)
    page = site.page("method/")
    assert page.tags.count("math") == 3
    assert (page.tags.count("h1"), page.tags.count("img")) == (1, 1)
    assert "<script>alert(1)</script>" in page.text
    assert "costs $5 or $6" in page.text
    assert '<span class="k">def</span>' in page.html
    assert {"table", "sup"} <= set(page.tags)
    assert "How we work" in site.page("").text
    assert "is only linked" in result.err
    assert site.files_with("unused picture") == []
    assert broken_links(site.out, base or f"{site.out.as_uri()}/") == []


def test_the_editors_about_page_replaces_ours(site):
    site.markdown("pages/about.md", "Our own words.", title="About us")
    site.add(record()).build()
    assert "Our own words." in site.page("about/").text


def test_a_link_cannot_publish_a_raw_record(site):
    site.write("reviews/raw.json", b'{"arxiv_id": "a/b", "verdict": "ACCEPT", "x": "zzsecret"}')
    site.write("pages/leak.md", "[raw](../reviews/raw.json)")
    assert "leads to no page" in site.build().err
    assert site.files_with("zzsecret") == []


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("papers.md", "Text", "is taken by the site itself"),
        ("a.md", '+++\ntitel = "A"\n+++\n', 'a.md:2: "titel": unknown key; did you mean "title"?'),
        ("a.md", '+++\ntitle = "A"\n', "never ends"),
        ("a.md", "---\ntitle: A\n---\n", "between two lines of +++"),
        ("a.md", "+++\n\ntitle = A\n+++\n", "a.md:3: not valid TOML"),
        ("a.md", ">" * 40 + " lost", "nest so deep"),
    ],
)
def test_a_bad_page_is_a_clear_error(site, name, text, words):
    site.write(f"pages/{name}", text)
    assert words in site.add(record()).build(status=1).err


def test_a_windows_file_with_an_awkward_name_is_read(site):
    site.write("pages/CON.md", '+++\r\ntitle = "Café"\r\n+++\r\nText.\r\n'.encode("utf-16"))
    site.add(record()).build()
    [folder] = site.out.glob("con~*")
    assert "Café" in site.page(f"{folder.name}/").text
