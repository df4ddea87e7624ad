"""Turns a string into the form that a page, a feed or a file needs.

Review prose is plain text with some TeX in it:
    HTML          `prose.blocks` (paragraphs), `prose.inline` (a heading or a link's words),
                  `outline.outlined` (paragraphs, with the writer's lists and headings)
                  `opening` finds the first sentence in such HTML
    plain text    `prose.plain`
    Markdown      `github.markdown` (keeps maths and emphasis), `escapes.markdown` (all literal)
    TeX           `tex.for_bibtex`; `tex.as_text` reads the TeX in titles and names
    search terms  the module `terms`

A review from OpenReview is Markdown: `openreview_markdown.html` gives its HTML, and
`openreview_source.as_prose` turns it into review prose for all the other forms.

The editor's Markdown has one entry point, `markdown.render`, which gives HTML, HTML for e-mail,
plain text and Markdown at once.

Text from outside must pass through `characters.clean` first.
"""
