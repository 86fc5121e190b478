from groundwire_common.settings.base import SettingsGroup


class SourceSettings(SettingsGroup):
    """Sources"""
