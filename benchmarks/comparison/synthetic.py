"""Any amount of text with the words of a real collection, as frequent as they are there."""

import random
from collections.abc import Iterator

from benchmarks.comparison.collection import Collection, Document

PARAGRAPHS = 4
_SENTENCES, _WORDS = 3, 17


def documents_like(collection: Collection, count: int) -> Iterator[Document]:
    """Each paragraph is about a chunk long."""
    words = [word.strip(".") for document in collection.documents for word in document.text.split()]
    choices = random.Random(0).choices

    def phrase(length: int) -> str:
        return " ".join(choices(words, k=length)).capitalize()

    def paragraph() -> str:
        return " ".join(f"{phrase(_WORDS)}." for _ in range(_SENTENCES))

    for number in range(count):
        text = "\n\n".join(paragraph() for _ in range(PARAGRAPHS))
        yield Document(f"synthetic-{number}", phrase(8), text)
