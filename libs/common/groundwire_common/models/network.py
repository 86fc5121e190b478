"""A converted model in memory: token ids in, one row for each text out."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from groundwire_common.models.card import ModelCard
from groundwire_common.models.interfaces import Vectors
from groundwire_common.models.tokens import ModelInput

COMPUTE_TYPE = "int8"
HEAD_FILE = "head.npz"


@dataclass(frozen=True)
class DenseLayer:
    weight: Vectors
    bias: Vectors
    has_tanh: bool

    def __call__(self, rows: Vectors) -> Vectors:
        # Unlike `@`, einsum wakes no pool of BLAS threads to compete with ours.
        result: Vectors = np.einsum("ri,oi->ro", rows, self.weight) + self.bias
        return np.tanh(result) if self.has_tanh else result


def save_head(layers: Sequence[DenseLayer], folder: Path) -> None:
    arrays = [array for layer in layers for array in (layer.weight, layer.bias, layer.has_tanh)]
    np.savez(folder / HEAD_FILE, *arrays)


def _load_head(folder: Path) -> list[DenseLayer]:
    with np.load(folder / HEAD_FILE) as saved:
        arrays = list(saved.values())
    return [DenseLayer(*arrays[start : start + 3]) for start in range(0, len(arrays), 3)]


class Network:
    def __init__(self, card: ModelCard, folder: Path, threads: int) -> None:
        import ctranslate2

        self._card = card
        self._head = _load_head(folder)
        # Each thread runs a batch of its own on the same weights. Threads that split one batch
        # wait for each other at every layer, which is slow as soon as anything else needs a core.
        self._encoder = ctranslate2.Encoder(
            str(folder), compute_type=COMPUTE_TYPE, inter_threads=threads, intra_threads=1
        )

    def forward(self, batch: Sequence[ModelInput]) -> Vectors:
        """Run texts of one width."""
        from ctranslate2 import StorageView

        width = min(batch[0].width, self._card.max_tokens)
        ids, types = np.zeros((2, len(batch), width), np.int32)
        lengths = np.array([len(text.ids) for text in batch], np.int32)
        for row, text in enumerate(batch):
            ids[row, : lengths[row]], types[row, : lengths[row]] = text.ids, text.types
        output = self._encoder.forward_batch(
            StorageView.from_array(ids),
            StorageView.from_array(lengths),
            token_type_ids=types.clip(max=self._card.token_types - 1).tolist(),
        )
        padded = zip(np.asarray(output.last_hidden_state), batch, strict=True)
        rows = np.stack([self._pool(states[: len(text.ids)]) for states, text in padded])
        for layer in self._head:
            rows = layer(rows)
        return rows

    def _pool(self, states: Vectors) -> Vectors:
        match self._card.pooling:
            case "cls":
                return np.asarray(states[0])
            case "mean":
                return np.asarray(states.mean(axis=0))
            case "max":
                return np.asarray(states.max(axis=0))
