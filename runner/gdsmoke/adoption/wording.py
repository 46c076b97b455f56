"""The words with which people name tools and say how a test went."""

from gdsmoke.adoption.names import whole_words
from gdsmoke.judging.spellings import CROSSES, TICKS

SUCCESS = whole_words(
    "ok|pass(?:ed|es)?|success(?:ful(?:ly)?)?|succeeded|green|all good",
    f"[{TICKS}🎉]|通过|成功|合格|통과|성공|успе[хш]",
)
COMPLETION = whole_words("done|completed?|finished|verified", "完成|完了|완료")
# A number beside one of these is a count of failures.
FAULTS = whole_words(
    "fail(?:s|ed|ures?|ing)?|fall[oó]s?|fall(?:id[oa]s?|it[aeio])|falh(?:as?|ou|aram)|fehler|[ée]checs?|errors"
    "|errores|mismatch(?:es)?|problem(?:s|as)?",
    "失败|失敗|错误|[未不]通过|不合格|실패|ошибо?к|провал|проблем",
)
FAILURE = whole_words(
    "err|error|not ok|not passed|ng|bad|wrong|broken|incorrect|missing|(?<!as )(?:un)?expected",
    f"[{CROSSES}]|{FAULTS.pattern}",
)
ASIDE = whole_words(
    "skip(?:ped|ping)?|warn(?:ing)?|note|info|usage|optional|as expected|correctly", "[⚠ℹ]|跳过|警告"
)
_NO_FAILURE = whole_words(
    r"(?:no|0|zero|without) (?:\w+ )?(?:fail\w*|errors?|problems?)|(?:fail\w*|errors?)[=: ]+0"
)

TOOL_NAME = whole_words(
    "gen|generate|generator|make|create|build|bake|export|exporter|import|importer|convert|migrate|update|fix"
    "|setup|install|capture|screenshots?|shots?|render|dump|server|bench|benchmark|perf|profile"
)
SHARED_NAME = whole_words(
    "base|abstract|common|shared|helpers?|harness|utils?|lib|support|framework|case|kit"
)


def sounds_bad(text: str) -> bool:
    """A verdict in capitals outweighs the small print behind it, as in `TOAST_OK error=shown`."""
    bad, good = FAILURE.search(_NO_FAILURE.sub(lambda found: " " * len(found[0]), text)), SUCCESS.search(text)
    if bad and good and good.start() < bad.start():
        return not (good[0].isupper() and bad[0].islower())
    return bool(bad)


def sounds_good(text: str) -> bool:
    return bool(SUCCESS.search(text) or _NO_FAILURE.search(text)) and not sounds_bad(text)
