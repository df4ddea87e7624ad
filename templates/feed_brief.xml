{#
  One review in a topic's feed. It is short because one day's reviews rewrite hundreds of these feeds.

  entry  the review's address, heading and card, as in row.html
#}
{% set card = entry.card %}
<entry>
<id>{{ card.id|urn }}</id>
<title>{{ entry.heading|plain }} (machine review: {{ card.verdict_in_words }})</title>
<link href="{{ entry.address|absolute }}"/>
<updated>{{ card.published[:19] }}Z</updated>
<summary>Machine review of {{ entry.title|plain or card.paper|cite }}
  {%- if card.reviewer %}, by {{ card.reviewer }}{% endif %}.
  {%- for flag in entry.flags %} {{ flag }}.{% endfor %}
  {% if card.objection %} {{ card|labelled_objection }}{% endif %}
</summary>
</entry>
