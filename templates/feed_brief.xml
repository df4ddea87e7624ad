{% set card = entry.card %}
<entry>
<id>{{ card.id|urn }}</id>
<title>{{ entry.heading|plain }} (machine review: {{ card.verdict|label }})</title>
<link href="{{ entry.address|absolute }}"/>
<updated>{{ card.created[:19] }}Z</updated>
<summary>Machine review of {{ entry.title|plain or card.paper|cite }}{% if card.reviewer %}, by {{ card.reviewer }}{% endif %}.{% if card.derived %} The verdict is derived from the score.{% endif %}{% for flag in entry.flags %} {{ flag }}.{% endfor %}{% if card.objection %} Objection: {{ card.objection|plain }}{% endif %}</summary>
</entry>
