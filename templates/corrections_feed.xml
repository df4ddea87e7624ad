{#
  The Atom feed of rulings, corrections and withdrawals.

  address  the feed's own address
  items    as in corrections_list.html, each also with its `day` and the `name` that its id is made from
#}
{% from "corrections_parts.html" import about %}
{% from "paper_parts.html" import signature %}
{% from "keeping_up.html" import rights %}
<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ site.language }}">
<id>{{ "corrections/feed.xml"|own_id }}</id>
<title>{{ site.title }}: corrections</title>
<subtitle>Rulings on machine reviews, corrections and withdrawals, all written by people.</subtitle>
<link rel="self" href="{{ address|absolute }}"/>
<link href="{{ 'corrections'|address|absolute }}"/>
<updated>{{ items[0].day if items else "1970-01-01" }}T00:00:00Z</updated>
<author><name>{{ site.editor or site.title }}</name></author>
{{ rights() -}}
{% for item in items %}
{% set note, entry = item.note, item.entry %}
{% set comment = (entry|review|comment_texts).get(note.comment) if entry and note.comment %}
<entry>
<id>{{ item.name|own_id }}</id>
<title>{{ note.heading }} ({{ note.subject ~ " of " if note.subject }}the machine review of {# -#}
  {{ item.paper_name|plain }})</title>
<link href="{{ item.link|absolute }}"/>
<updated>{{ item.day }}T00:00:00Z</updated>
<content type="html">{% filter forceescape %}
{% if entry %}<p>{{ about(item) }}</p>{% endif %}
<p><b>{{ note.heading }}.</b> {{ signature(note) }}.</p>
{{ note.body.email_html|document }}
{% if comment %}<p>The machine’s comment:</p><blockquote>{{ comment|plain }}</blockquote>{% endif %}
{% endfilter %}</content>
</entry>
{% endfor %}
</feed>
