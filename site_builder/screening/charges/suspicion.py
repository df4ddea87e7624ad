"""A rule for the sentence that describes a deed and does not name it.

It knows no grammar. One suspicious word proves nothing, so it asks for a second sign anywhere in
the same sentence.
"""

from site_builder.screening.charges.rule import ChargeKind, ChargeRule
from site_builder.screening.charges.wording import FRAUD_AS_SUBJECT

SUSPICION = ChargeKind(
    "a suspicion of misconduct",
    f"hallucinat|fabricat|fake|[md]isinformation|honest|truthful|fiction|{FRAUD_AS_SUBJECT}",
)
# Something is not what it is said to be.
_UNREAL = (
    r"falsified|hallucinated|fiction(?:al)?|imagined|role played|stub(?:s|bed)"
    r"|placeholder (?:data|results|values|numbers)|(?:not|none of \w+) (?:\w+ ){0,3}exist"
    r"|non ?existent|not genuine|authentic(?:ity)?|(?:in fact|in reality) (?:\w+ ){0,4}"
    r"(?:simulated|synthetic|generated|hypothetical)|(?:could|can) ?not have (?:been|come|taken)"
    r"|too good to be true|(?:manually|hand) (?:constructed|specified|drawn|entered|typed)"
    r"|numerology|as (?:real|genuine)"
)
# Someone has hidden or bent something.
_CONCEALED = (
    r"conceal\w*|bur(?:ied|ying)|undisclosed|unacknowledged|(?:not|never|nowhere) disclosed|to hide"
    r"|cherry pick\w*|selective(?:ly)? report\w*|distortion of|mischaracteri\w+|misleads|misled"
    r"|misleading reporting|good faith|unintentional|suspicious\w*|plainly false|without "
    r"(?:[\w']+ ){0,3}permission|purported\w*|alleged\w*|supposedly|secretly|scrubbed|cropped out"
)
# The reviewer blames, or sets one statement against another.
_BLAME = (
    r"integrity|trust|unacceptable|disqualif\w+|fatal|ethical|unethical|misleading|deliberate\w*"
    r"|intentional\w*|serious(?:ly)?|gross|grave|admits?|admission|so called|claims? to|suspect"
    r"|conclude|hidden|omitted|reader|editor|authors (?:seem|appear) to have"
)
_SIGN = f"{_UNREAL}|{_CONCEALED}"

RULES = (
    # "The so-called expert panel was role-played by a model."
    ChargeRule(
        SUSPICION,
        "falsified hallucinated fiction imagined played stub placeholder exist genuine authentic"
        " _fact_ reality _true_ manually _hand_ numerology conceal buried burying disclosed"
        " unacknowledged _hide_ cherry selective distortion mischaracteri misle faith unintentional"
        " suspicious plainly permission purported alleged supposedly secretly scrubbed cropped",
        rf"\b(?:{_SIGN})\b.*\b(?:{_SIGN}|{_BLAME})\b|\b(?:{_BLAME})\b.*\b(?:{_SIGN})\b",
        near=_SIGN.replace(" ", " *"),
    ),
)
