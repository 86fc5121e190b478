import pytest

from groundwire_common.retrieval.extraction import answering_hits, extract
from groundwire_common.retrieval.search import Query

FEES = """# Tarifas consulares

| Visa | Tarifa | Plazo |
|---|---|---|
| Turista B2 | 185 USD | 15 días |
| Estudiante F-1 | 350 USD | 30 días |
| Trabajo H-1B | 205 USD | 60 días |
| Prometido K-1 | 265 USD | 90 días |
"""


@pytest.mark.parametrize(
    ("question", "quotes"),
    [
        ("¿Cuál es el plazo de la visa de trabajo?", ["Trabajo H-1B | 205 USD | 60 días"]),
        ("How much is the tourist visa?", ["Turista B2 | 185 USD | 15 días"]),
        ("¿Cuánto cuesta renovar el pasaporte?", []),
    ],
)
async def test_a_fee_table_answers_with_its_one_right_row(system, question, quotes):
    parts = system.parts
    await system.add("tarifas.md", FEES)

    hits = await parts.retriever.search(Query(question))
    answering = answering_hits(hits, parts.settings.answer_threshold)

    assert [quote.text for _, quote in await extract(question, answering, parts.reranker)] == quotes
