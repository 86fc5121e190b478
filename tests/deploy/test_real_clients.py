"""Each server serves a real client, and keeps its data and address over a restart."""

from email.message import EmailMessage
from urllib.parse import urlsplit

import aiosmtplib
import httpx
import psycopg
import pytest
import redis
from aiokafka import AIOKafkaConsumer, AIOKafkaProducer
from obstore.exceptions import PermissionDeniedError
from obstore.store import S3Store

from deploy.servers import Kafka, Postgres, SeaweedFS
from tests.support.servers import new_bucket, running


async def read_next(address):
    async with AIOKafkaConsumer(
        "notes", bootstrap_servers=address, group_id="readers", auto_offset_reset="earliest"
    ) as consumer:
        record = await consumer.getone()
        await consumer.commit()
    return record.value


def open_bucket(s3, secret_key):
    return S3Store(
        s3.bucket,
        endpoint=s3.endpoint,
        access_key_id=s3.access_key,
        secret_access_key=secret_key,
        client_options={"allow_http": True},
    )


async def test_a_kafka_group_carries_on_from_its_offset_after_a_restart(tmp_path):
    with running(Kafka, tmp_path) as kafka:
        address = kafka.address("broker")
        async with AIOKafkaProducer(bootstrap_servers=address) as producer:
            await producer.send_and_wait("notes", b"first")
            await producer.send_and_wait("notes", b"second")
        assert await read_next(address) == b"first"

        kafka.restart()

        assert await read_next(address) == b"second"


@pytest.mark.parametrize("kill", [False, True])
def test_postgres_keeps_its_rows_over_a_restart_in_a_private_folder(tmp_path, kill):
    tmp_path.chmod(0o700)
    with running(Postgres, tmp_path) as postgres:
        url = postgres.url()
        with psycopg.connect(url) as connection:
            connection.execute("CREATE TABLE notes AS SELECT 'año' AS note")

        postgres.restart(kill=kill)

        with psycopg.connect(url) as connection:
            assert connection.execute("SELECT upper(note) FROM notes").fetchall() == [("AÑO",)]


def test_each_postgres_database_starts_empty(postgres_url, new_postgres_database):
    with psycopg.connect(postgres_url) as connection:
        connection.execute("CREATE TABLE notes ()")

    with psycopg.connect(new_postgres_database()) as connection:
        assert connection.execute("SELECT to_regclass('notes')").fetchone() == (None,)


def test_valkey_keeps_a_key_over_a_restart(redis_url, valkey_server):
    with redis.Redis.from_url(redis_url) as client:
        client.set("note", "kept")

    valkey_server.restart()

    with redis.Redis.from_url(redis_url) as client:
        assert client.get("note") == b"kept"


async def test_mailpit_keeps_a_mail_over_a_restart(mailpit, mailpit_server):
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = "a@example.org", "b@example.org", "Queja"
    mail.set_content("Nadie responde.")
    smtp = urlsplit(mailpit.smtp_url)
    await aiosmtplib.send(mail, hostname=smtp.hostname, port=smtp.port)

    mailpit_server.restart()

    [summary] = mailpit.messages()
    assert mailpit.message(summary["ID"])["Text"].strip() == "Nadie responde."
    assert b"Subject: Queja" in mailpit.raw(summary["ID"])


def test_s3_serves_an_object_only_to_a_rightly_signed_request(s3):
    bucket = open_bucket(s3, s3.secret_key)
    assert bucket.list().collect() == []
    bucket.put("guides/visa.md", b"# Visa" * 1000)

    assert bucket.get("guides/visa.md").bytes() == b"# Visa" * 1000
    with pytest.raises(PermissionDeniedError):
        open_bucket(s3, "mistyped").get("guides/visa.md")
    assert httpx.get(f"{s3.endpoint}/{s3.bucket}/guides/visa.md").status_code == 403


def test_s3_keeps_an_object_over_a_crash(tmp_path):
    with running(SeaweedFS, tmp_path) as server, new_bucket(server) as s3:
        open_bucket(s3, s3.secret_key).put("visa.md", b"# Visa" * 1000)

        server.restart(kill=True)

        assert open_bucket(s3, s3.secret_key).get("visa.md").bytes() == b"# Visa" * 1000
