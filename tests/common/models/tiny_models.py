"""Small models with random weights, laid out as the hub publishes real ones."""

import json

import numpy as np
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, pre_tokenizers, processors

WIDTH = 64
WORDS = ["[CLS]", "[PAD]", "[SEP]", "[UNK]", "query", "passage", "visa", "fee", "robot", "arm"]


def write_model(folder, architecture="bert", *, labels=0, seed=0, files=None, **config):
    """An encoder, or with `labels` a cross-encoder. `files` adds JSON files by name."""
    is_bert = architecture == "bert"
    config = {
        "model_type": architecture,
        "architectures": ["TinyForSequenceClassification" if labels else "TinyModel"],
        "id2label": {str(label): "label" for label in range(labels)},
        "hidden_size": WIDTH,
        "num_hidden_layers": 2,
        "num_attention_heads": 4,
        "max_position_embeddings": 32 if is_bert else 34,
        "type_vocab_size": 2 if is_bert else 1,
        "layer_norm_eps": 1e-5,
        **config,
    }
    for name, content in {"config.json": config, **(files or {})}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(json.dumps(content))
    save_file(_weights(config, is_bert, labels, seed), folder / "model.safetensors")

    vocabulary = {word: number for number, word in enumerate(WORDS)}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.TemplateProcessing(
        single="[CLS] $A [SEP]",
        pair="[CLS] $A [SEP] $B:1 [SEP]:1" if is_bert else "[CLS] $A [SEP] [SEP] $B:0 [SEP]",
        special_tokens=[("[CLS]", 0), ("[SEP]", 2)],
    )
    tokenizer.save(str(folder / "tokenizer.json"))
    return folder


def stages(pooling, *later):
    """The files in which Sentence Transformers states what follows the transformer."""
    kinds = ["Transformer", "Pooling", *later]
    modules = [
        {"type": f"sentence_transformers.models.{kind}", "path": f"{place}_{kind}" if place else ""}
        for place, kind in enumerate(kinds)
    ]
    return {"modules.json": modules, "1_Pooling/config.json": pooling}


def _weights(config, is_bert, labels, seed):
    random, weights = np.random.default_rng(seed), {}
    body = ("bert." if is_bert else "roberta.") if labels else ""

    def linear(name, outputs=WIDTH, inputs=WIDTH):
        weights[f"{name}.weight"] = random.normal(0, inputs**-0.5, (outputs, inputs))
        weights[f"{name}.bias"] = random.normal(0, 0.1, outputs)

    def norm(name):
        weights[f"{name}.LayerNorm.weight"] = random.normal(1, 0.2, WIDTH)
        weights[f"{name}.LayerNorm.bias"] = random.normal(0, 0.1, WIDTH)

    for table, rows in {
        "word": len(WORDS),
        "position": config["max_position_embeddings"],
        "token_type": config["type_vocab_size"],
    }.items():
        weights[f"{body}embeddings.{table}_embeddings.weight"] = random.normal(size=(rows, WIDTH))
    norm(f"{body}embeddings")
    for at in (f"{body}encoder.layer.0", f"{body}encoder.layer.1"):
        for part in ("self.query", "self.key", "self.value", "output.dense"):
            linear(f"{at}.attention.{part}")
        linear(f"{at}.intermediate.dense", outputs=2 * WIDTH)
        linear(f"{at}.output.dense", inputs=2 * WIDTH)
        norm(f"{at}.attention.output")
        norm(f"{at}.output")
    if labels:
        linear("bert.pooler.dense" if is_bert else "classifier.dense")
        linear("classifier" if is_bert else "classifier.out_proj", outputs=labels)
    return {name: value.astype(np.float32) for name, value in weights.items()}
