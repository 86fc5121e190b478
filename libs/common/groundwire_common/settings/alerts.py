from groundwire_common.settings.base import SettingsGroup


class AlertSettings(SettingsGroup):
    """Alerts"""
