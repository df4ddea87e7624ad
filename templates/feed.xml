{#
  The Atom feed of one list of reviews.

  address  the feed's own address
  home     the address of the page that it follows
  name     the list's name; empty for all reviews
  updated  the time of the last change; empty if there are no entries
  entries  the finished XML from feed_entry.xml and feed_brief.xml
#}
{% from "keeping_up.html" import rights %}
<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ site.language }}">
<id>{{ address|own_id }}</id>
<title>{{ site.title }}: machine reviews{% if name %} ({{ name|plain }}){% endif %}</title>
<subtitle>{{ site.description }} One entry for each review, so a paper may have several.</subtitle>
<link rel="self" href="{{ address|absolute }}"/>
<link href="{{ home|absolute }}"/>
<updated>{{ updated[:19] or "1970-01-01T00:00:00" }}Z</updated>
<author><name>{{ site.title }} (machine reviews)</name></author>
{{ rights() -}}
{{ entries }}</feed>
