"""Heading ids, as Docusaurus and github-slugger make them."""

import re
import unicodedata

_KEPT = ("L", "M", "Nd", "Nl", "Pc")
_WRITTEN_ID = re.compile(r"\{#([^{}]+)\}$")
_COMMENTED_ID = re.compile(r"\s*(?:/\*|<!--)\s*#(\S+?)(?:\s.*)?(?:\*/|-->)\s*", re.DOTALL)


class Anchors:
    """The ids of one page, where a repeated heading gets `-1`, `-2` and so on."""

    def __init__(self) -> None:
        self._repeats: dict[str, int] = {}

    def next(self, heading: str) -> str:
        kept = (
            c for c in heading.lower() if c in " -" or unicodedata.category(c).startswith(_KEPT)
        )
        anchor = slug = "".join(kept).replace(" ", "-")
        while anchor in self._repeats:
            self._repeats[slug] += 1
            anchor = f"{slug}-{self._repeats[slug]}"
        self._repeats[anchor] = 0
        return anchor


def split_written_id(heading: str) -> tuple[str, str | None]:
    """`Install` and `setup` for `Install {#setup}`."""
    found = _WRITTEN_ID.search(heading.rstrip())
    return (heading[: found.start()], found[1].strip()) if found else (heading, None)


def commented_id(comment: str) -> str | None:
    """`setup` for `/* #setup */` or `<!-- #setup -->`."""
    found = _COMMENTED_ID.fullmatch(comment)
    return found[1] if found else None
