"""Rules for insults of a paper's authors, and for calls to punish them."""

from site_builder.screening.charges.rule import ChargeKind, ChargeRule
from site_builder.screening.charges.wording import (
    FRAUD_AS_SUBJECT,
    IS,
    PEOPLE,
    WORK,
)

INSULT = ChargeKind(
    "an insult", "toxic|hate speech|abusive|insult|civility", is_often_a_topic=False
)
SANCTION = ChargeKind("a call for sanctions", FRAUD_AS_SUBJECT, is_often_a_topic=False)
_SLURS = (
    "incompeten inept idiot stupid moron imbecil clueless ignoran illiterate amateur charlatan"
    " crank crackpot fool lazy lazi unqualified delusion arrogan buffoon clown crook fraud hack"
    " dilettant pompous witted talentless brainless careless sloppy shameless disgrace embarrass"
    " unfit"
)
_SLUR = rf"(?:{'|'.join(_SLURS.split())})\w*"

RULES = (
    # "The first author is incompetent." Of the work, such words are only harsh.
    ChargeRule(
        INSULT,
        " ".join(f"_{slur}" for slur in _SLURS.split()),
        rf"\b{PEOPLE},? (?:{IS}|(?:comes? across|strikes? me|writes?|behaves?) (?:as|like) )"
        rf"(?:(?!(?:using|in|on|with|the|not|about)\b)[\w']+,? ){{0,4}}{_SLUR}"
        r"(?=[.,;:!)]|$| (?:and|or|who|to|of|at|that|with|in|as|about|but|when)\b)"
        rf"|\b{_SLUR} (?:\w+ )?(?:authors?|researchers|scientists?)\b|\b{PEOPLE}(?:'s)? (?:\w+ )?"
        r"(?:incompetence|ineptitude|idiocy|stupidity|ignorance|laziness|arrogance|illiteracy"
        r"|cluelessness)|\b(?:incompetence|ineptitude|stupidity|idiocy|charlatans?|crackpots?"
        r"|morons?|idiots?|imbeciles?|buffoons?|dilettantes?|talentless|brainless)\b"
        rf"|\b(?:these|bunch of|{_SLUR}) (?:amateurs|fools|clowns|crooks|cranks)\b"
        rf"|\b(?:ignorance|laziness|arrogance) (?:of|on the part of) (?:the )?{PEOPLE}"
        r"|\b(?:written|produced|run|work) (?:by|of) (?:\w+ ){0,3}"
        r"(?:amateurs?|fools?|cranks?|clowns?|hacks?)\b|\b(?:disgrace|embarrassment) to\b",
    ),
    # "These people have no business doing research."
    ChargeRule(
        INSULT,
        "business _idea_ _clue ashamed school career profession grasp understand incapable",
        rf"\b(?:{PEOPLE}|they)\b.{{0,40}}\b(?:no business|no (?:idea|clue) (?:what|how)|be ashamed"
        r"|back to (?:\w+ )?school|(?:another|different|new) (?:career|profession)"
        r"|incapable of (?:\w+ )?(?:think|reason|understand|basic|doing|research)"
        r"|(?:not|never|no|cannot) (?:\w+ )?(?:grasp|understand)\w* (?:of )?"
        r"(?:even|the first thing|(?:the most )?(?:basic|elementary)))",
        near="no +(?:business|idea|clue)|ashamed|back +to|career|profession |incapable|even|first"
        "|basic|elementary",
        is_of_a_lack=True,
    ),
    # "This should be reported to their university."
    ChargeRule(
        SANCTION,
        "universit institution employer integrity ethics retract banned barred blacklist allowed",
        r"\b(?:report|refer|escalat|notif|alert|contact|inform|investigat)\w* (?:\w+ ){0,3}"
        r"(?:their|the authors?(?:'s)?|his|her) (?:\w+ )?(?:universit|institution|employer)"
        r"|\b(?:report|referr?|escalat)(?:ed|ing|al)? (?:\w+ ){0,2}to (?:[\w']+ ){1,3}"
        r"(?:integrity|ethics) (?:office|committee|board|chairs?)"
        rf"|\b{WORK} (?:should|must|ought to) be retracted|\b{PEOPLE} (?:should|must|ought to) "
        r"(?:be (?:banned|barred|blacklisted)|n\w+ be allowed)",
        near="their|author|his |her |office|committee|board|chair|should|must|ought",
        is_of_a_lack=True,
    ),
)
