{#
  The Atom feed with one entry for each day.

  address  the feed's own address
  entries  newest first, each with its `day`, its `letter` and when it was `updated`
#}
{% from "keeping_up.html" import rights %}
<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ site.language }}">
<id>{{ address|own_id }}</id>
<title>{{ site.title }}: day by day</title>
<subtitle>{{ site.description }} One entry for each day.</subtitle>
<link rel="self" href="{{ address|absolute }}"/>
<link href="{{ 'front'|address|absolute }}"/>
<updated>{{ entries[0].updated[:19] if entries else "1970-01-01T00:00:00" }}Z</updated>
<author><name>{{ site.title }} (machine reviews)</name></author>
{{ rights() -}}
{% for entry in entries %}
{% set letter = entry.letter %}
<entry>
<id>{{ entry.day|own_id }}</id>
<title>{{ entry.day|day }}: {{ letter.total|counted("machine review") }}</title>
<link href="{{ letter.home|absolute }}"/>
<updated>{{ entry.updated[:19] }}Z</updated>
<content type="html">{% filter forceescape %}{% include "letter_body.html" %}{% endfilter %}</content>
</entry>
{% endfor %}
</feed>
