from pydantic import Field, SecretStr

from groundwire_common.settings.base import SettingsGroup


class ModelSettings(SettingsGroup):
    """Models"""

    openai_api_key: SecretStr | None = Field(
        None, validation_alias="OPENAI_API_KEY", description="The key of the model endpoint."
    )
    openai_base_url: str | None = Field(
        None, validation_alias="OPENAI_BASE_URL", description="Any OpenAI-compatible endpoint."
    )

    @property
    def has_model_endpoint(self) -> bool:
        return bool(self.openai_api_key or self.openai_base_url)
