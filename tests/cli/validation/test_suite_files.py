import json

import pytest

from groundwire_cli.validation.suite_files import read_suite
from groundwire_common.errors import GroundwireError

YAML = """queries:
  - id: 1.10
    text: ¿Cuánto cuesta?
    expect:
      - phrase: no
  - id: 7
    text: Who won?
    expect: nothing
"""
ROWS = [
    {"id": "1.10", "text": "¿Cuánto cuesta?", "expected_results": [{"phrase": "no"}]},
    {"id": 7, "query": " Who won? ", "expected": "Nothing"},
]
LINES = "\n".join(json.dumps(row, ensure_ascii=False) for row in ROWS)


def read(tmp_path, name, content):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_suite(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("faq.yaml", YAML),
        ("faq.YML", YAML.replace("\n", "\r\n").encode("utf-8-sig")),
        ("faq.yaml", YAML.encode("utf-16")),
        ("faq.yaml", YAML.encode("cp1252")),
        ("faq.yaml", YAML.removeprefix("queries:\n").replace("text:", "Question:")),
        ("faq.jsonl", f"\n{LINES}\r\n\r\n"),
        ("faq.json", LINES),
        ("faq.jsonl", LINES.replace("á", "a\u0301")),
        ("faq.json", json.dumps({"Queries": ROWS}, indent="\t")),
    ],
)
def test_a_suite_reads_the_same_however_it_is_saved(tmp_path, name, content):
    suite = read(tmp_path, name, content)

    assert suite.name == "faq"
    assert [(q.id, q.text, [e.phrase for e in q.expected_results]) for q in suite.queries] == [
        ("1.10", "¿Cuánto cuesta?", ["no"]),
        ("7", "Who won?", []),
    ]


def test_a_query_with_no_id_keeps_the_same_one_when_it_moves(tmp_path):
    first = read(tmp_path, "a.jsonl", '{"text": "Fee?"}').queries[0]
    second = read(tmp_path, "b.yaml", "- text: Hours?\n- text: Fee?").queries[1]

    assert (first.id, first.fingerprint) == (second.id, second.fingerprint)


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("s.yaml", "# later", "it holds no query"),
        ("s.yaml", "- id: blank\n  text:", "query 1 (blank): text: is empty"),
        ("s.yaml", "- {id: a, text: x}\n- {id: a, text: y}", "query 2 (a): an earlier query"),
        ("s.yaml", "- text: x\n- text: x", "query 2 (x): an earlier query has the same text"),
        ("s.yaml", "- text: x\n  text: y", "line 2: a key is repeated"),
        ("s.yaml", "- text: x\n  expcet: nothing", "query 1 (x): expcet: is not a known key"),
        ("s.yaml", "- text: x\n  expect:", "is empty"),
        ("s.yaml", "- text: x\n  expect: [a, a]", "a is expected twice"),
        ("s.yaml", "- text: x\n  expect: {url: example.org}", "a url starts with"),
        ("s.yaml", "- text: Note: fees", "line 1: mapping values are not allowed"),
        ("s.yaml", "thresholds: {mrr: 90}\nqueries: [text: x]", "thresholds.mrr"),
        ("s.yaml", "[" * 5000, "nested too deeply"),
        ("s.jsonl", '{"text": "x"}\n{"text": ', "line 2 is not JSON"),
    ],
    ids=lambda value: value[:30],
)
def test_a_slip_is_refused_with_its_place(tmp_path, name, content, reason):
    with pytest.raises(GroundwireError) as refusal:
        read(tmp_path, name, content)

    assert name in str(refusal.value)
    assert reason in str(refusal.value)
