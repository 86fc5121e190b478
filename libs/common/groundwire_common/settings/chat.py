from groundwire_common.settings.base import SettingsGroup


class ChatSettings(SettingsGroup):
    """Chat and access"""
