"""The five services, by name."""

import importlib
from enum import StrEnum

from groundwire_common.runtime.service import OpenService


class ServiceName(StrEnum):
    INGESTOR = "ingestor"
    EMBEDDER = "embedder"
    CHAT_API = "chat-api"
    SOCIAL_LISTENER = "social-listener"
    ALERTER = "alerter"

    def opener(self) -> OpenService:
        """Imported only now, so that a process holds no other service's libraries."""
        module = importlib.import_module(f"groundwire_{self.name.lower()}.service")
        open_service: OpenService = module.open_service
        return open_service
