from pydantic_settings import BaseSettings, SettingsConfigDict


class SettingsGroup(BaseSettings):
    """A field reads `GROUNDWIRE_<NAME>`, unless its alias gives it a customary name."""

    model_config = SettingsConfigDict(
        env_prefix="GROUNDWIRE_",
        env_file=".env",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        hide_input_in_errors=True,
        validate_by_name=True,
    )
