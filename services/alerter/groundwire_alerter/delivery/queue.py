"""One channel's deliveries in SQL: what is owed, what goes next, and what became of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from uuid import UUID

from sqlalchemy import ColumnElement, exists, func, select, update
from sqlalchemy.orm import Session

from groundwire_alerter.delivery.channels import Route
from groundwire_alerter.delivery.message import MOST_ENTRIES
from groundwire_common.events import AlertRaised
from groundwire_common.records.statements import add_if_absent
from groundwire_common.records.tables.alerts import (
    Alert,
    AlertType,
    Delivery,
    DeliveryStatus,
    Priority,
)
from groundwire_common.settings import Settings

_LARGEST_BATCH = 10_000
_REMINDER = "reminder of "


class Outcome(StrEnum):
    QUEUED = "queued"
    ALREADY_QUEUED = "already queued"
    SUPERSEDED = "superseded"
    ACKNOWLEDGED = "acknowledged"
    BACKLOG = "backlog"
    NOT_ROUTED = "not routed"


@dataclass(frozen=True)
class Batch:
    """The deliveries that share one message."""

    cause: str
    alert_ids: Sequence[UUID]
    shown: Sequence[Alert]
    """The most urgent few."""

    @property
    def is_reminder(self) -> bool:
        return self.cause.startswith(_REMINDER)


@dataclass(frozen=True)
class Queue:
    channel: str
    route: Route
    settings: Settings

    def add(self, tx: Session, event: AlertRaised, now: datetime) -> Outcome:
        alert = tx.get(Alert, event.alert_id)
        if alert is None or alert.priority != event.priority:
            return Outcome.SUPERSEDED
        if alert.is_backlog:
            return Outcome.BACKLOG
        if alert.acknowledged_at:
            return Outcome.ACKNOWLEDGED
        if not self.route.takes(alert):
            return Outcome.NOT_ROUTED
        if self._owe(tx, alert.id, alert.priority, 0, _cause_of(alert), now):
            return Outcome.QUEUED
        # A label that was corrected away and back again is still owed its first telling.
        delivery = tx.get_one(Delivery, (alert.id, self.channel, alert.priority, 0))
        if delivery.status is DeliveryStatus.CANCELLED:
            delivery.status = DeliveryStatus.PENDING
        return Outcome.ALREADY_QUEUED

    def next_cause(self, tx: Session, now: datetime, window: timedelta) -> str | None:
        """The most urgent cause that has had no message within `window`.

        One that keeps failing goes last, so that it holds up no other.
        """
        is_recent = (Delivery.channel == self.channel) & (Delivery.sent_at > now - window)
        told = set(tx.scalars(select(Delivery.cause).where(is_recent).distinct()) if window else ())
        due = tx.execute(
            select(func.min(Delivery.attempts), Delivery.priority, Delivery.cause)
            .where(self._is_due(now))
            .group_by(Delivery.cause, Delivery.priority)
        )
        ranked = [(tries, -level.rank, cause) for tries, level, cause in due if cause not in told]
        return min(ranked)[2] if ranked else None

    def next_batch(self, tx: Session, now: datetime, window: timedelta) -> Batch | None:
        is_still_news = exists().where(
            Alert.id == Delivery.alert_id,
            Alert.priority == Delivery.priority,
            Alert.acknowledged_at.is_(None),
        )
        stale = update(Delivery).where(self._is_due(now), ~is_still_news)
        tx.execute(stale.values(status=DeliveryStatus.CANCELLED))
        if (cause := self.next_cause(tx, now, window)) is None:
            return None
        owed = select(Delivery.alert_id, Delivery.priority).where(
            self._is_due(now), Delivery.cause == cause
        )
        rows = tx.execute(owed.order_by(Delivery.due_at, Delivery.alert_id).limit(_LARGEST_BATCH))
        ids = [alert_id for alert_id, _ in sorted(rows, key=lambda row: -row.priority.rank)]
        return Batch(cause, ids, [tx.get_one(Alert, each) for each in ids[:MOST_ENTRIES]])

    def record(
        self, tx: Session, batch: Batch, status: DeliveryStatus, error: str | None, now: datetime
    ) -> None:
        """A CRITICAL alert that was sent is owed again, until it is acknowledged."""
        later = now + timedelta(minutes=self.settings.alert_reminder_minutes)
        attempted = select(Delivery).where(
            Delivery.channel == self.channel,
            Delivery.status == DeliveryStatus.PENDING,
            Delivery.cause == batch.cause,
            Delivery.alert_id.in_(batch.alert_ids),
        )
        for each in tx.scalars(attempted).all():
            each.status, each.error, each.attempts = status, error, each.attempts + 1
            if status is not DeliveryStatus.SENT:
                continue
            each.sent_at = now
            if each.priority is Priority.CRITICAL and each.reminder < self.settings.alert_reminders:
                cause = _REMINDER + each.cause.removeprefix(_REMINDER)
                self._owe(tx, each.alert_id, each.priority, each.reminder + 1, cause, later)

    def _owe(
        self, tx: Session, alert: UUID, priority: Priority, reminder: int, cause: str, at: datetime
    ) -> bool:
        key = {"alert_id": alert, "channel": self.channel, "priority": priority}
        return add_if_absent(tx, Delivery(**key, reminder=reminder, cause=cause, due_at=at))

    def _is_due(self, now: datetime) -> ColumnElement[bool]:
        is_pending = Delivery.status == DeliveryStatus.PENDING
        return (Delivery.channel == self.channel) & is_pending & (Delivery.due_at <= now)


def _cause_of(alert: Alert) -> str:
    """What is critical never waits behind what is not."""
    source = f" in {alert.source_id}" if alert.type is AlertType.POLICY_CHANGE else ""
    return f"{'critical ' if alert.priority is Priority.CRITICAL else ''}{alert.type}{source}"
