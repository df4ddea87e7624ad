{#
  One review in a feed, in full.

  entry      the review's address, heading and card, as in row.html
  amendment  the `notes` that people added to the review and when it was last `updated`, or none
#}
{% set card = entry.card %}
{% set falsifier = (entry|review).main_falsifier %}
<entry>
<id>{{ card.id|urn }}</id>
<title>{{ entry.heading|plain }} (machine review: {{ card.verdict_in_words }})</title>
<link href="{{ entry.address|absolute }}"/>
<published>{{ card.published[:19] }}Z</published>
<updated>{{ (amendment.updated if amendment else card.published)[:19] }}Z</updated>
<author><name>{{ (card.reviewer or own_reviewer)|sentence_start }} (machine review)</name></author>
<summary>{{ card|summary }}</summary>
<content type="html">{% filter forceescape %}
<p>Machine review of {% if entry.title %}<cite>{{ entry.title|plain }}</cite>, {% endif %}{{ card.paper|cite }}. {# -#}
  Verdict: <b>{{ card.verdict_in_words }}</b>.
  {%- if card.score %} Score: {{ card.score }}.{% endif %} {# -#}
  This is not human peer review.
  {%- for flag in entry.flags %} {{ flag }}.{% endfor %}
</p>
{% if card.objection %}<p>{{ card|labelled_objection }}</p>{% endif %}
{% if falsifier %}<p><b>What would prove it wrong:</b> {{ falsifier|plain }}</p>{% endif %}
{% for note in (amendment.notes if amendment else ()) -%}
  <p><b>{{ note.heading }}{% if note.finding %} ({{ note.subject }}){% endif %}, {{ note.date|day }}:</b></p>
  {{- note.body.email_html|document }}
{%- endfor %}
{% endfilter %}</content>
</entry>
