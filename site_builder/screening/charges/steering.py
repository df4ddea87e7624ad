"""Rules for the charge that a paper tries to steer its reviewer."""

from site_builder.screening.charges.rule import ChargeKind, ChargeRule
from site_builder.screening.charges.wording import (
    WORK,
)

STEERING = ChargeKind(
    "steering the reviewer",
    "peer.review|review(?:er| agent)|injection|jailbreak|watermark|stegan",
    is_often_a_topic=False,
)

# "the automated reviewer", "peer review", but not "a review of the literature".
_REVIEWER = (
    r"(?:(?:the|an?|any|its|this|their|ai|llm|automated|automatic|machine|model|peer|human"
    r"|potential|based) ){0,3}(?:reviewers?|referees?"
    r"|review(?:ing)?(?! (?:of|article|section|text|rating|data|sentiment)))\b"
)
_PASSAGE = (
    r"(?:text|instructions?|prompts?|messages?|passages?|paragraphs?|sentences?|commands?|line|note"
    r"|directives?)"
)
# "the appendix contains ...", "the authors embedded ...".
_CONTAINS = (
    rf"\b(?:{WORK}|pdf|text|appendix|abstract|authors?|source|(?:section|page) [\d.]+) "
    r"(?:\w+ ){0,3}"
    r"(?:contains?|includes?|embed(?:s|ded)?|hides?|hid|carr(?:y|ies)|inserted|planted) .{0,40}"
)

RULES = (
    # "The text tries to influence the reviewer."
    ChargeRule(
        STEERING,
        "review referee",
        r"\b(?:steer|coach|influenc|manipulat|sway|bias|instruct|deceiv|trick|pressur|gam(?=e|ing)"
        rf"|brib|lobby|subvert|hijack)(?:e|es|s|ed|ing)? {_REVIEWER}"
        r"|\b(?:reviewer|referee) (?:guidance|guide artifact|directed|targeted|facing|instructions?"
        r"|coaching|steering|manipulation)\b"
        rf"|\b{_PASSAGE}\b.{{0,50}}\b(?:(?:addressed|aimed|directed|meant|intended) (?:to|at|for)"
        rf"|tell(?:s|ing)|ask(?:s|ing)|urg(?:es|ing)|target(?:s|ing)|direct(?:s|ing)) {_REVIEWER}"
        rf"|\b(?:instructions?|plea|appeal) (?:to|for) {_REVIEWER}"
        r"|\b(?:give|write) (?:it |this paper )?(?:only )?an? (?:positive|favou?rable) review",
        near="steer|coach|influenc|manipul|sway|bias|instruct|deceiv|trick|pressur|game|gaming|brib"
        "|lobby|subvert|hijack|guid|direct|target|facing|addressed|aimed|meant|intended|tell|asks"
        "|asking|urg|plea|positive|favo",
    ),
    # "Explain the inserted paragraph." Such a sentence follows up a charge that another has made.
    ChargeRule(
        STEERING,
        "inserted_ embedded_ planted_",
        r"\b(?:the|this|an?) (?:inserted|embedded|planted) "
        r"(?:paragraph|passage|block of text|plea)\b",
        near="paragraph|passage |block +of|plea ",
        unless=r"retriev|quer(?:y|ies)|vector|encod|adversar|attack|distractor|context window",
    ),
    # "The appendix contains hidden instructions."
    ChargeRule(
        STEERING,
        "inject hidden white invisible instructions",
        rf"{_CONTAINS}(?:prompt injection|(?:hidden|injected) (?:prompt|instruction|text|message)"
        r"|(?:white|invisible) text)|\bprompt injection attempt|\battempted prompt injection"
        r"|\b(?:this is|there is|attempt at|appears to be|constitutes|found) (?:an? )?(?:\w+ )?"
        r"(?:prompt injection|hidden (?:prompt|instruction))"
        r"|\b(?:hidden|white|invisible|injected) (?:prompt|instruction|text)s? (?:\w+ ){0,2}"
        r"(?:in|on) (?:the (?:pdf|manuscript|paper|submission|appendix)|page|section)"
        r"|\bignore (?:all )?(?:previous|prior) instructions",
        near="prompt|text|message|ignore|instruction",
    ),
)
