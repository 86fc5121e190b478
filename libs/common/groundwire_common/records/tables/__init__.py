"""One module of tables for each subject. Rows double as records once their transaction ends."""

import importlib
import pkgutil

import sqlalchemy

from groundwire_common.records.tables.base import Table


def all_tables() -> list[sqlalchemy.Table]:
    """Every table, each after those that it refers to."""
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    return Table.metadata.sorted_tables
