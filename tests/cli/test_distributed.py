"""Ingestor, embedder and chat-api as separate processes, on Kafka and PostgreSQL."""

import httpx
import pytest

from tests.support.folders import write_files
from tests.support.openai_stand_in import openai_stand_in
from tests.support.processes import Installation, wait_for
from tests.support.shared_data import REPOSITORY
from tests.support.system import ADMIN

SITES = [REPOSITORY / "examples" / name for name in ("handbook", "guia-de-visas")]
QUESTIONS = [
    "How should I store the battery?",
    "¿Cuánto cuesta el permiso de estudios de Canadá?",
    "¿Cómo se guarda la batería?",
    "Who painted the Sistine Chapel?",
]


def gateway(server):
    return httpx.Client(base_url=f"{server.url}/api/v1", headers=ADMIN, timeout=120)


def add_folder(client, path):
    config = {"path": str(path), "base_url": "https://example.org"}
    source = {"type": "FOLDER", "name": path.name, "config": config}
    client.post("/sources", json=source).raise_for_status()


def wait_until_indexed(client, documents):
    def is_indexed():
        status = client.get("/status").raise_for_status().json()
        assert status["dead_letters"] == 0
        is_idle = status["outbox_backlog"] == 0 and all(g["lag"] == 0 for g in status["groups"])
        return is_idle and status["documents"]["INDEXED"] == documents

    wait_for(is_indexed, seconds=500)


def search(client, query):
    return client.post("/search", json={"query": query, "limit": 3}).json()["results"]


def outcome(client):
    """What readers get, less the ids and times of their own requests."""
    for site in SITES:
        add_folder(client, site)
    wait_until_indexed(client, sum(len([*site.rglob("*.md*")]) for site in SITES))
    # A replica's own index follows Kafka with no group, and so with no lag to ask for.
    wait_for(
        lambda: all(r["metadata"]["scores"]["dense"] for q in QUESTIONS for r in search(client, q))
    )
    hits = [hit for question in QUESTIONS for hit in search(client, question)]
    answers = [client.post("/chat", json={"message": question}).json() for question in QUESTIONS]
    return {
        "hits": [(hit["id"], hit["content"], hit["source_url"]) for hit in hits],
        "scores": [hit["score"] for hit in hits],
        "answers": [
            (a["content"], [(c["quote"], c["link"]) for c in a["citations"]]) for a in answers
        ],
    }


def start_services(groundwire, *names):
    started = [groundwire.start("run", name, wait=False) for name in names]
    for service in started:
        wait_for(service.is_ready)
    return started


def test_the_same_ingest_and_questions_give_the_same_results_in_both_modes(
    groundwire, kafka_servers, postgres_url, tmp_path_factory
):
    embedded = Installation(tmp_path_factory.mktemp("embedded"))
    for installation in (embedded, groundwire):
        installation.environment["GROUNDWIRE_FOLDER_ROOTS"] = str(REPOSITORY / "examples")
    try:
        with gateway(embedded.start("serve")) as client:
            expected = outcome(client)
    finally:
        embedded.close()
    groundwire.use_kafka(kafka_servers, postgres_url)

    *_, chat_api = start_services(groundwire, "ingestor", "embedder", "chat-api")
    with gateway(chat_api) as client:
        distributed = outcome(client)

    assert [bool(citations) for _, citations in expected["answers"]] == [True, True, True, False]
    assert distributed == expected | {"scores": pytest.approx(expected["scores"], abs=0.005)}


def test_a_6_mb_file_and_then_a_tiny_one_are_both_indexed(
    groundwire, kafka_servers, postgres_url, tmp_path
):
    paragraph = "The inspection of unit {} found that the bearings and seals were in order. " * 40
    large = "\n\n".join(paragraph.format(*[n] * 40) for n in range(2100))
    assert len(large) > 6_000_000
    docs = write_files(tmp_path / "docs", {"a.txt": large, "b.txt": "Code PLUM7"})
    groundwire.use_kafka(kafka_servers, postgres_url)

    # The local model would take minutes over this, and it is the broker that is on trial.
    with openai_stand_in() as endpoint:
        groundwire.environment |= endpoint.environment | {
            "GROUNDWIRE_EMBEDDING_ENDPOINT_MODEL": "small",
            "GROUNDWIRE_EMBEDDING_ENDPOINT_WINDOW": "2000",
            "GROUNDWIRE_CHUNK_TOKENS": "2000",
        }
        start_services(groundwire, "embedder")
        report = groundwire.json("ingest", docs)
        found = groundwire.json("search", "Code PLUM7")["results"]
        status = groundwire.json("status")

    assert (report["added"], report["failed"]) == (2, 0)
    assert (status["documents"]["INDEXED"], status["dead_letters"]) == (2, 0)
    assert status["embeddings"] == status["chunks"] > 500
    assert found[0]["content"] == "Code PLUM7"
