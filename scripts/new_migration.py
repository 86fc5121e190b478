"""Write the migration that takes the schema to what the tables now say.

Usage: python scripts/new_migration.py NAME [TABLE...]. With tables, only those are compared.
"""

import subprocess
import sys
from pathlib import Path

from alembic.autogenerate import produce_migrations, render_python_code
from alembic.runtime.migration import MigrationContext
from sqlalchemy import Enum, TypeDecorator, create_engine
from sqlalchemy.orm import Session

from groundwire_common.records import migrations, tables
from groundwire_common.records.tables.base import Table

TEMPLATE = '''"""{title}."""

import sqlalchemy as sa
from alembic import op

revision = "{revision:04}"
down_revision = {previous!r}


def upgrade() -> None:
{body}
'''


def plain_type(kind: str, item: object, _context: object) -> str | bool:
    """A migration names only SQLAlchemy's types, so that it outlives our own."""
    if kind == "type" and isinstance(item, Enum):
        return f"sa.String({item.length})"
    if kind == "type" and isinstance(item, TypeDecorator):
        return f"sa.{item.impl!r}"
    return False


def main(name: str, *only: str) -> None:
    def is_wanted(item: object, _name: object, kind: str, *_: object) -> bool:
        return not only or (item if kind == "table" else item.table).name in only

    tables.all_tables()
    versions = Path(migrations.__file__).parent / "versions"
    with Session(create_engine("sqlite://")) as tx:
        previous = migrations.migrate(tx) if any(versions.glob("*.py")) else None
        context = MigrationContext.configure(tx.connection(), opts={"include_object": is_wanted})
        changes = produce_migrations(context, Table.metadata).upgrade_ops
    code = render_python_code(changes, render_item=plain_type, migration_context=context)
    body = "\n".join(line for line in code.splitlines() if "###" not in line)
    revision = int(previous or 0) + 1
    path = versions / f"{revision:04}_{name}.py"
    title = name.replace("_", " ").capitalize()
    path.write_text(TEMPLATE.format(title=title, revision=revision, previous=previous, body=body))
    subprocess.run([sys.executable, "-m", "ruff", "format", str(path)], check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
