"""Names as people type them."""

import re
import unicodedata
from collections.abc import Collection

_OTHER_SPELLINGS = {"color": "colour"}


def fold(name: str) -> str:
    """What is left of a name without its letter case, spaces, hyphens and underscores."""
    folded = re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", name).casefold())
    return _OTHER_SPELLINGS.get(folded, folded)


def match(name: str, valid: Collection[str]) -> str | None:
    """The valid name that is meant, allowing too for a plural."""
    if name in valid:
        return name
    by_fold, folded = {fold(it): it for it in valid}, fold(name)
    return by_fold.get(folded) or by_fold.get(folded + "s") or by_fold.get(folded.removesuffix("s"))
