"""What the local and the remote encoder have in common."""

import hashlib
from dataclasses import dataclass

import numpy as np

from groundwire_common.models.interfaces import Vectors


@dataclass(frozen=True)
class Prompts:
    """Words that the settings put before each text, in place of any that the model declares."""

    query: str = ""
    passage: str = ""

    def qualify(self, model: str) -> str:
        """Another passage prompt gives other stored vectors, so it is part of their name."""
        digest = hashlib.sha256(self.passage.encode()).hexdigest()
        return f"{model}+prompt-{digest[:8]}" if self.passage else model


def unit_length(rows: Vectors) -> Vectors:
    lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    return np.asarray(rows / np.maximum(lengths, 1e-12), np.float32)
