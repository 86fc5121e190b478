import httpx

from tests.support.gateway import ANSWER, PAGE, QUESTION
from tests.support.processes import wait_for
from tests.support.system import ADMIN
from tests.support.users import JWT_SECRET, signed_in


def test_two_gateways_carry_on_each_others_conversations_and_share_one_limit(
    groundwire, tmp_path, kafka_servers, postgres_url, redis_url
):
    def ask(gateway, headers, **request):
        body = {"message": QUESTION, **request}
        return client.post(f"{gateway.url}/api/v1/chat", json=body, headers=headers)

    groundwire.use_kafka(kafka_servers, postgres_url)
    groundwire.environment |= {
        "REDIS_URL": redis_url,
        "GROUNDWIRE_JWT_SECRET": JWT_SECRET,
        "GROUNDWIRE_QUESTIONS_PER_MINUTE": "3",
    }
    names = ["chat-api", "chat-api", "ingestor", "embedder"]
    first, second, *workers = [groundwire.start("run", name, wait=False) for name in names]
    for started in (first, second, *workers):
        wait_for(started.is_ready, seconds=300)

    with httpx.Client(timeout=120) as client:
        client.post(f"{first.url}/api/v1/documents", json={"content": PAGE}, headers=ADMIN)
        wait_for(lambda: all(ANSWER in ask(each, ADMIN).text for each in (first, second)))

        # An anonymous conversation lives in Valkey, and a user's in PostgreSQL.
        for reader in ({}, signed_in("ana")):
            session = ask(first, reader).json()["session_id"]
            ask(second, reader, message="Thanks!", session_id=session).raise_for_status()
            stored = client.get(f"{first.url}/api/v1/sessions/{session}/messages", headers=reader)
            asked = [message["content"] for message in stored.json() if message["role"] == "user"]
            assert asked == [QUESTION, "Thanks!"]

        replies = [ask(each, signed_in("ben"), message="Hello") for each in (first, second) * 3]

    assert [reply.status_code for reply in replies] == [200] * 3 + [429] * 3
