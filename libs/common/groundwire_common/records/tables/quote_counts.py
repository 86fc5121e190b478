from datetime import date
from uuid import UUID

from sqlalchemy.orm import Mapped, mapped_column

from groundwire_common.records.tables.base import Table


class QuoteCount(Table):
    """How many answers of one day quoted just these sentences of a document."""

    __tablename__ = "quote_counts"

    document_id: Mapped[UUID] = mapped_column(primary_key=True)
    day: Mapped[date] = mapped_column(primary_key=True, index=True)
    passage_hash: Mapped[str] = mapped_column(primary_key=True)
    sentence_hashes: Mapped[list[str]]
    answers: Mapped[int]
