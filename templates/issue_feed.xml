{#
  The Atom feed of the weeks that the editor wrote up, or that are over.

  address  the feed's own address
  issues   newest first, each with its `week`, its `letter` and when it was `updated`
#}
{% from "keeping_up.html" import rights %}
<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ site.language }}">
<id>{{ address|own_id }}</id>
<title>{{ site.title }}: issues</title>
<subtitle>{{ site.description }}</subtitle>
<link rel="self" href="{{ address|absolute }}"/>
<link href="{{ 'issues'|address|absolute }}"/>
<updated>{{ issues|map(attribute="updated")|max if issues else "1970-01-01T00:00:00Z" }}</updated>
<author><name>{{ site.editor or site.title }}</name></author>
{{ rights() -}}
{% for newsletter in issues %}
{% set week, letter = newsletter.week, newsletter.letter %}
<entry>
<id>{{ week.name|own_id }}</id>
<title>{{ week.heading|plain }}</title>
<link href="{{ week.name|week_address|absolute }}"/>
<updated>{{ newsletter.updated }}</updated>
{% if not letter.issue %}
<author><name>{{ site.title }} (machine reviews)</name></author>
{% endif %}
<content type="html">{% filter forceescape %}{% include "letter_body.html" %}{% endfilter %}</content>
</entry>
{% endfor %}
</feed>
