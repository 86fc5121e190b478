from datetime import datetime
from enum import StrEnum
from typing import Any
from uuid import UUID

from sqlalchemy.orm import Mapped, mapped_column

from groundwire_common.records.tables.base import Table


class AlertType(StrEnum):
    COMPLAINT = "COMPLAINT"
    POLICY_CHANGE = "POLICY_CHANGE"
    SYSTEM_ERROR = "SYSTEM_ERROR"
    MENTION = "MENTION"


class Priority(StrEnum):
    LOW = "LOW"
    MEDIUM = "MEDIUM"
    HIGH = "HIGH"
    CRITICAL = "CRITICAL"

    @property
    def rank(self) -> int:
        return list(Priority).index(self)


class Alert(Table):
    __tablename__ = "alerts"

    id: Mapped[UUID] = mapped_column(primary_key=True)
    type: Mapped[AlertType]
    priority: Mapped[Priority]
    title: Mapped[str]
    content: Mapped[str]
    context: Mapped[dict[str, Any]] = mapped_column(default=dict)
    source_id: Mapped[UUID | None]
    mention_id: Mapped[UUID | None]
    acknowledged_at: Mapped[datetime | None]
    acknowledged_by: Mapped[str | None]
