"""The channels that the settings name, and which alerts each one gets."""

from dataclasses import dataclass

from groundwire_alerter.delivery.message import Channel
from groundwire_common.errors import ConfigurationError
from groundwire_common.records.tables.alerts import Alert, Priority
from groundwire_common.settings import Settings


@dataclass(frozen=True)
class Route:
    """Such as `COMPLAINT,*:CRITICAL`: all complaints, and all else that is critical."""

    rules: str

    def takes(self, alert: Alert) -> bool:
        return any(
            kind in ("*", alert.type) and alert.priority.rank >= Priority(least or "LOW").rank
            for kind, _, least in (rule.partition(":") for rule in self.rules.split(","))
        )


def routes(settings: Settings) -> dict[str, Route]:
    return {"slack": Route(settings.alert_slack_route), "email": Route(settings.alert_email_route)}


def configured_channels(settings: Settings) -> list[Channel]:
    channels: list[Channel] = []
    if settings.slack_webhook_url:
        from groundwire_alerter.delivery.slack import Slack

        channels.append(Slack(settings.slack_webhook_url.get_secret_value()))
    if to := settings.alert_email_to:
        from groundwire_alerter.delivery.mail import Mail

        if settings.smtp_url is None:
            raise ConfigurationError("ALERT_EMAIL_TO is set, but there is no SMTP_URL to send by.")
        url = settings.smtp_url.get_secret_value()
        channels.append(Mail(url, to, settings.alert_email_from, settings.alert_language))
    return channels
