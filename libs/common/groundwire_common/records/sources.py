"""Adding a source."""

from uuid import uuid4

from sqlalchemy import select
from sqlalchemy.orm import Session

from groundwire_common.ids import derived_id
from groundwire_common.records.statements import add_if_absent
from groundwire_common.records.tables.sources import Source


def add_source(tx: Session, source: Source) -> tuple[Source, bool]:
    """The stored source of this name, and whether this call added it.

    Its id derives from its name, so that two installations give a document the same id.
    """
    derived = derived_id("source", source.name)
    # A renamed source keeps the id of its old name.
    source.id = uuid4() if tx.get(Source, derived) else derived
    is_new = add_if_absent(tx, source)
    return tx.scalars(select(Source).where(Source.name == source.name)).one(), is_new
