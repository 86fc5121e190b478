import pytest

from groundwire_cli.targets import source_for
from groundwire_common.records.tables.sources import SourceType
from groundwire_common.sources.definitions import SourceChanges
from groundwire_common.sources.management import OPERATOR, edit_source
from tests.support.system import settings_in


@pytest.fixture
def settings(tmp_path, either_database):
    return settings_in(tmp_path, **either_database)


async def test_a_path_or_url_typed_again_finds_its_source_whatever_it_is_called(parts, tmp_path):
    (folder := tmp_path / "guía").mkdir()
    targets = {str(folder): SourceType.FOLDER, "https://example.org/feed": SourceType.RSS}

    for target, type in targets.items():
        first = await parts.db.write(source_for, target, "https://book.example/", type)
        renaming = SourceChanges(name=f"my {type}")
        await parts.db.write(edit_source, first.id, renaming, OPERATOR, parts.clock())

        again = await parts.db.write(source_for, target, None)

        assert (again.id, again.type, again.config) == (first.id, type, first.config)
