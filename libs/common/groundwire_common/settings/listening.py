from groundwire_common.settings.base import SettingsGroup


class ListeningSettings(SettingsGroup):
    """Social listening"""
