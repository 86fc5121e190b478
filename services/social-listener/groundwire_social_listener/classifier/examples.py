"""The model-labelled posts in `data/`: one to a line, as a label, a tab and the text."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from groundwire_social_listener.classifier.features import normalise

DATA = Path(__file__).parent / "data"
HOLD_OUT_ONE_IN = 10


@dataclass(frozen=True)
class Example:
    text: str
    label: str

    @property
    def fingerprint(self) -> str:
        """The same for posts that differ only in case, spacing, handles or links."""
        return hashlib.sha256(normalise(self.text).encode()).hexdigest()[:16]

    @property
    def is_held_out(self) -> bool:
        """Decided by the text alone, so that adding examples moves none to the other side."""
        return int(self.fingerprint, 16) % HOLD_OUT_ONE_IN == 0


def read_examples(file: Path) -> list[Example]:
    rows = (line.split("\t") for line in file.read_text(encoding="utf-8").splitlines())
    return [Example(text, label) for label, text in rows]


class Task(StrEnum):
    MENTIONS = "mentions"
    NOTICES = "notices"

    @property
    def weights_file(self) -> Path:
        return DATA / f"{self}.safetensors"

    def examples(self) -> list[Example]:
        return [row for file in sorted(DATA.glob(f"{self}.*.tsv")) for row in read_examples(file)]

    def held_out_examples(self) -> list[Example]:
        """What a refit is checked on. Notices are never refitted, so they hold none back."""
        return [row for row in self.examples() if self is Task.MENTIONS and row.is_held_out]

    def training_examples(self) -> list[Example]:
        held_out = set(self.held_out_examples())
        return [row for row in self.examples() if row not in held_out]
