"""The AsyncAPI document of the topics, from the event classes themselves."""

from importlib.metadata import version
from typing import Any

from faststream import AsyncAPI, FastStream
from faststream.kafka import KafkaBroker

from groundwire_common.events import EVENTS, DeadLettered, dead_letter_topic


def asyncapi_document() -> dict[str, Any]:
    broker = KafkaBroker("kafka:9092")
    for event in EVENTS:
        for topic, schema in ((event.topic, event), (dead_letter_topic(event.topic), DeadLettered)):
            broker.publisher(topic, schema=schema, title=topic, description=schema.__doc__)
    specification = AsyncAPI(title="Groundwire events", version=version("groundwire"))
    document: dict[str, Any] = (
        FastStream(broker, specification=specification).schema.to_specification().to_jsonable()
    )
    # FastStream describes what a model accepts, which leaves out the fields that it computes.
    for event in EVENTS:
        document["components"]["schemas"][event.__name__]["properties"] |= {
            "id": {"type": "string", "format": "uuid"},
            "type": {"type": "string", "const": event.topic},
        }
    return document
