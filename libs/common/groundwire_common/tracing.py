"""OpenTelemetry traces that follow one document or mention from event to event.

Until `export_traces` is called, spans cost next to nothing and events carry no trace.
"""

import contextlib
from collections.abc import Iterator, Sequence

from opentelemetry import context, propagate, trace

from groundwire_common.events import Event
from groundwire_common.logs import correlated

_tracer = trace.get_tracer("groundwire")


@contextlib.contextmanager
def export_traces(endpoint: str, service: str) -> Iterator[None]:
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    provider = TracerProvider(resource=Resource.create({"service.name": service}))
    exporter = OTLPSpanExporter(f"{endpoint.rstrip('/')}/v1/traces")
    provider.add_span_processor(BatchSpanProcessor(exporter))
    trace.set_tracer_provider(provider)
    try:
        yield
    finally:
        provider.shutdown()


def traced(event: Event) -> Event:
    """The event as it is published: a step of the trace in hand, or the start of its own."""
    name, kind = f"publish {event.topic}", trace.SpanKind.PRODUCER
    with _tracer.start_as_current_span(name, kind=kind, attributes=_attributes(event)):
        return event.model_copy(update={"traceparent": _traceparent()})


@contextlib.contextmanager
def handling(group: str, events: Sequence[Event]) -> Iterator[list[Event]]:
    """A span for each event, and the events again with that span as their trace's last step."""
    with contextlib.ExitStack() as spans:
        continued = []
        for event in events:
            name, kind = f"{group} {event.topic}", trace.SpanKind.CONSUMER
            span = _tracer.start_span(name, _context(event), kind, _attributes(event))
            spans.enter_context(trace.use_span(span, end_on_exit=True, record_exception=False))
            continued.append(event.model_copy(update={"traceparent": _traceparent()}))
        yield continued


@contextlib.contextmanager
def caused_by(event: Event) -> Iterator[None]:
    """Within a batch, tie log lines and new events to the one event that causes them."""
    token = context.attach(_context(event))
    try:
        with correlated(event.correlation_id):
            yield
    finally:
        context.detach(token)


def _context(event: Event) -> context.Context:
    return propagate.extract({"traceparent": event.traceparent or ""}, context.Context())


def _traceparent() -> str | None:
    carrier: dict[str, str] = {}
    propagate.inject(carrier)
    return carrier.get("traceparent")


def _attributes(event: Event) -> dict[str, str]:
    return {"groundwire.subject": str(event.key), "groundwire.correlation_id": event.correlation_id}
