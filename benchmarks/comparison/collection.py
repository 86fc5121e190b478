"""A data set in BEIR's layout, and the forms in which each system reads it."""

import json
import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from pathlib import Path
from typing import Any, NamedTuple, Self

from benchmarks.comparison.peers.worker import Passage

WINDOW_WORDS = 70
_MARKUP = re.compile(r"[\\`*_\[\]<>{}$]")


class Document(NamedTuple):
    id: str
    title: str
    text: str


class Question(NamedTuple):
    text: str
    relevant: frozenset[str]


@dataclass(frozen=True)
class Collection:
    documents: list[Document]
    questions: list[Question]
    """The odd ones. The even ones are for tuning, and are never reported."""
    warm_up: list[str]

    @classmethod
    def read(cls, texts: Path, questions: Path) -> Self:
        relevant: dict[str, set[str]] = {}
        for line in (questions / "qrels/test.tsv").read_text().splitlines()[1:]:
            question, document, grade = line.split("\t")
            if int(grade):
                relevant.setdefault(question, set()).add(document)
        asked = rows(questions / "queries.jsonl")
        return cls(
            [
                Document(row["_id"], row["title"], row["text"])
                for row in rows(texts / "corpus.jsonl")
            ],
            [Question(row["text"], frozenset(relevant[row["_id"]])) for row in asked[1::2]],
            [row["text"] for row in asked[:6:2]],
        )

    def sample(self, documents: int | None, questions: int | None) -> Self:
        """The first questions, and the first documents once theirs are in."""
        asked = self.questions[:questions]
        needed = {id for question in asked for id in question.relevant}
        others = (each.id for each in self.documents if each.id not in needed)
        kept = needed | set(islice(others, documents and max(documents - len(needed), 0)))
        return replace(self, documents=[d for d in self.documents if d.id in kept], questions=asked)

    def whole(self) -> list[Passage]:
        return [(id, f"{title}\n{text}") for id, title, text in self.documents]

    def windows(self) -> list[Passage]:
        return [(id, f"{title}\n{cut}") for id, title, text in self.documents for cut in _cut(text)]


def rows(file: Path) -> list[dict[str, Any]]:
    with file.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def write_markdown(documents: Iterable[Document], folder: Path) -> Path:
    folder.mkdir(parents=True)
    for id, title, text in documents:
        (folder / f"{id}.md").write_text(_MARKUP.sub(r"\\\g<0>", f"# {title}\n\n{text}\n"), "utf-8")
    return folder


def _cut(text: str) -> Iterator[str]:
    """Into the fewest windows of equal length."""
    words = text.split()
    count = math.ceil(len(words) / WINDOW_WORDS) or 1
    for start, end in pairwise(len(words) * edge // count for edge in range(count + 1)):
        yield " ".join(words[start:end])
