"""Sends every document through chunking, embedding and indexing again."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from groundwire_common.records.documents import locked_documents, reprocess
from groundwire_common.records.tables.documents import Document, DocumentStatus
from groundwire_common.records.vectors import adopt_model


def reindex(tx: Session, model: str) -> int:
    """Text that this model has embedded keeps its vectors. Those of any other model are dropped."""
    # One transaction: a crash must not leave documents that lost their vectors with no event.
    adopt_model(tx, model)
    ids = list(tx.scalars(select(Document.id).where(Document.content_hash.is_not(None))))
    for start in range(0, len(ids), 500):
        for document in locked_documents(tx, ids[start : start + 500]).values():
            failure = document.failure_reason
            reprocess(tx, document)
            if failure:
                # Its source still cannot be read. Only a sync can tell otherwise.
                document.status, document.failure_reason = DocumentStatus.FAILED, failure
    return len(ids)
