"""How often chat answers and declines rightly, with no language model.

Half of XQuAD's paragraphs are indexed. The questions are the odd ones: the even ones chose the
weights. Usage: python -m benchmarks.answers DATA_FOLDER [QUESTIONS_LANGUAGE [TEXT_LANGUAGE]]
"""

import asyncio
import json
import sys
import tempfile
from pathlib import Path
from typing import Any

from groundwire_common.documents.builder import DocumentBuilder
from groundwire_common.logs import configure_logging
from groundwire_common.records.documents import prepare, store_version
from tests.support.system import manual_source, open_system, settings_in


def rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text().splitlines()]


async def main(data: str, asked_in: str = "en", written_in: str | None = None) -> None:
    asked, written = (Path(data, f"xquad-{code}") for code in (asked_in, written_in or asked_in))
    paragraphs = {row["_id"]: row for row in rows(written / "corpus.jsonl")[::2]}
    answers = {row["_id"]: row["metadata"]["answers"] for row in rows(written / "queries.jsonl")}
    judgments = (line.split() for line in (asked / "qrels/test.tsv").read_text().splitlines()[1:])
    is_covered = {question: paragraph in paragraphs for question, paragraph, _ in judgments}

    answered, declined = [], []
    with tempfile.TemporaryDirectory() as folder:
        async with open_system(settings_in(Path(folder))) as system:
            source = await manual_source(system.parts)
            for name, paragraph in paragraphs.items():
                builder = DocumentBuilder()
                builder.paragraph(paragraph["text"])
                document = prepare(builder.build(paragraph["title"]), source)
                await system.parts.db.write(store_version, source, name, document)
            await system.settle()
            for question in rows(asked / "queries.jsonl")[1::2]:
                quotes = [
                    each["quote"] for each in (await system.ask(question["text"]))["citations"]
                ]
                if is_covered[question["_id"]]:
                    right = (" ".join(answer.split()) for answer in answers[question["_id"]])
                    answered.append(
                        any(answer in quote for answer in right for quote in quotes[:2])
                    )
                else:
                    declined.append(not quotes)
    for name, outcomes in (("In the first two quotes", answered), ("Declined", declined)):
        print(f"{name}: {sum(outcomes)} of {len(outcomes)} ({sum(outcomes) / len(outcomes):.1%})")


if __name__ == "__main__":
    configure_logging("warning", as_json=False)
    asyncio.run(main(*sys.argv[1:]))
