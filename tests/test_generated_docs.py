from groundwire_common.settings import Settings, variable_of
from scripts.generate_docs import configuration, generated


def test_the_schemas_and_reference_pages_are_what_the_code_gives():
    stale = [path.name for path, text in generated().items() if path.read_text("utf-8") != text]

    assert not stale, "Run `python scripts/generate_docs.py`, and commit what changes."


def test_every_setting_is_listed_with_its_meaning():
    page = configuration()

    assert [name for name, field in Settings.model_fields.items() if not field.description] == []
    assert [
        name for name in Settings.model_fields if f"| `{variable_of(name)}` |" not in page
    ] == []
