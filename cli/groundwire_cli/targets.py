"""The source that a path typed on the command line stands for."""

from pathlib import Path

from sqlalchemy.orm import Session

from groundwire_common.errors import InvalidInputError
from groundwire_common.records.sources import add_source
from groundwire_common.records.tables.sources import Source, SourceType


def source_for(tx: Session, target: str, base_url: str | None) -> Source:
    """Make or reuse it, due at once. Without a base URL, one given earlier stays."""
    path = Path(target).expanduser().resolve()
    if not path.exists():
        raise InvalidInputError(target, "there is no such file or folder")
    wanted = Source(
        type=SourceType.FOLDER, name=str(path), config={"path": str(path)}, is_trusted=True
    )
    source, _ = add_source(tx, wanted)
    if base_url:
        source.config = {**source.config, "base_url": base_url}
    source.next_sync_at = None
    return source
