<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ site.language }}">
<id>{{ address|own_id }}</id>
<title>{{ site.title }}: machine reviews{% if name %} ({{ name }}){% endif %}</title>
<subtitle>{{ site.description }}</subtitle>
<link rel="self" href="{{ address|absolute }}"/>
<link href="{{ home|absolute }}"/>
<updated>{{ items[0].updated[:19] if items else "1970-01-01T00:00:00" }}Z</updated>
<author><name>{{ site.title }}</name></author>
{% for item in items %}
{% set entry = item.entry %}
{% set card = entry.card %}
{% set review = entry|review %}
{% set falsifier = review.main_falsifier %}
<entry>
<id>{{ card.id|urn }}</id>
<title>{{ entry.heading|plain }} (machine review: {{ card.verdict|label }})</title>
<link href="{{ entry.address|absolute }}"/>
<published>{{ card.created[:19] }}Z</published>
<updated>{{ item.updated[:19] }}Z</updated>
<author><name>{{ card.model or "A language model" }} (machine review)</name></author>
<summary>{{ card|summary }}</summary>
<content type="html">{% filter forceescape %}
<p>Machine review of {% if entry.title %}<cite>{{ entry.title|plain }}</cite>, {% endif %}{{ card.paper|cite }}. Verdict: <b>{{ card.verdict|label }}</b>. This is not human peer review.</p>
{% if card.objection %}<p><b>Objection:</b> {{ card.objection|plain }}</p>{% endif %}
{% if falsifier %}<p><b>What would prove it wrong:</b> {{ falsifier|plain }}</p>{% endif %}
{% for note in item.notes %}<p><b>{{ note_names[note.kind] }}, {{ note.date|day }}:</b></p>{{ note.body.email_html|document }}{% endfor %}
{% endfilter %}</content>
</entry>
{% endfor %}
</feed>
