"""What a column's name suggests. A name only ever starts a proposal, which the caller can undo."""

import re
from functools import lru_cache

_WORD = re.compile(r"[^\W_]+|#")
_JOINT = re.compile(r"(?<=[a-z])(?=[A-Z])")


@lru_cache(64)
def words(name: str) -> str:
    """CustomerID and customer_id both give "customer id"."""
    return " ".join(_WORD.findall(_JOINT.sub(" ", name).lower()))


class Names:
    """Names that are one of `whole`, or have one of `parts` as a word."""

    def __init__(self, whole: str, parts: str = "") -> None:
        self.pattern = re.compile(whole + (f"|(?:.* )?(?:{parts})(?: .*)?" if parts else ""))

    def __contains__(self, name: str) -> bool:
        return bool(self.pattern.fullmatch(words(name)))


IDENTIFIERS = Names(
    r"(?:.* )?(?:id|uuid|guid)|id .*|#|nr|no|idx|index|key|serial|unnamed 0|row ?(?:names?|number)?"
    r"|(?:serial|order|invoice|account|customer|phone|case|record|roll|s|sr|sl) (?:no|nr|number)"
    r"|(?:zip|post|postal|pin) ?code|zip|rownames|(?:pat|subj|patient|subject|user)id|pid"
)
SUBJECTS = Names(
    r"(?:patient|subject|participant|person|individual|animal|household|customer|user|student"
    r"|school|firm|plot|cluster)(?: (?:no|nr|number|code))?"
)
# These can be amounts too: years of school, the size of a household or of a plot.
SUBJECTS_OR_SIZES = Names(r"school|household|plot")
CODES = Names(
    r"hr|hour|mnth|month|weekday|day of week|dow|season",
    r"code|type|category|class|region|origin|store|zone|district|site|race|group|state",
)
DATES = Names(r".* (?:at|on)", r"date|datum|fecha|datetime|timestamp|dob")
BIRTHS = Names(r"dob", r"birth|birthday|birthdate|born")
TIMES = Names(r"year|yr|jahr|quarter|month|week|day|time|period|t|(?:week|day) ?of.*")

# In order of preference.
TARGETS = (
    Names(r"target|y|label|outcome|response|class"),
    Names(r"(?:sale |selling )?price|salary|wage|sales|default|purchased?|churn|survived"),
)
CLASSES = Names(r"label|species", r"class|category|type")
DURATIONS = Names(
    r"t|[a-z]+time\d?|stop|days?|weeks?|months?|years|(?:days|weeks|months|years) (?:to|on) .*",
    r"time|duration|tenure|survival|lifetime|followup|follow up",
)
EVENTS = Names(
    r"delta|dead|died|fustat|recur|recurrence", r"event|death|died|deceased|relapse|failed|failure"
)
STATUSES = Names(r"churn|churned|arrest|observed|cens|censor", r"status")
CENSORINGS = Names(r"censored|censoring|is censored|alive")
STARTS = Names(r"t?start|entry|time1|start time")
FREQUENCIES = Names(r"freq|frequency|(?:sample|sampling|survey|case) weights?|fnlwgt")
EXPOSURES = Names(r"exposure|(?:person|policy) ?years|pyears")

_SPLITS = Names(r"train|training|is train|test|is test|split|set|subset|partition|held out")
_TRAINING = ("train", "training")
_YES = (1.0, "true", "t", "yes", "y")


def held_out_value(name: str, values: set[float | str]) -> float | str | None:
    """For a column such as `train` or `split`, which of its two values holds a row out."""
    lowered = {value.lower() if isinstance(value, str) else value: value for value in values}
    if any(word in lowered for word in _TRAINING):
        return next(value for word, value in lowered.items() if word not in _TRAINING)
    if name not in _SPLITS or not re.search("train|test|held", words(name)):
        return None
    marks_training = "train" in words(name)
    if not any(word in _YES for word in lowered):
        return None
    return next((v for word, v in lowered.items() if (word in _YES) != marks_training), None)
