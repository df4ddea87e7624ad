{#
  The Atom feed of the issues that the editor wrote.

  address  the feed's own address
  issues   newest first, each with the variables that letter_body.html needs
#}
{% from "keeping_up.html" import rights %}
<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ site.language }}">
<id>{{ address|own_id }}</id>
<title>{{ site.title }}: issues</title>
<subtitle>{{ site.description }}</subtitle>
<link rel="self" href="{{ address|absolute }}"/>
<link href="{{ 'issues'|address|absolute }}"/>
<updated>{{ issues|map(attribute="issue.date")|max if issues else "1970-01-01" }}T00:00:00Z</updated>
<author><name>{{ site.editor or site.title }}</name></author>
{{ rights() -}}
{% for letter in issues %}
{% set week, issue, picks, changes, fields = letter.week, letter.issue, letter.picks, letter.changes, letter.fields %}
<entry>
<id>{{ week.name|own_id }}</id>
<title>{{ week.heading|plain }}</title>
<link href="{{ week.name|week_address|absolute }}"/>
<updated>{{ issue.date }}T00:00:00Z</updated>
<content type="html">{% filter forceescape %}{% include "letter_body.html" %}{% endfilter %}</content>
</entry>
{% endfor %}
</feed>
