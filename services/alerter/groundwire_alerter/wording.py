"""Every phrase of an alert or a message, in English and in Spanish."""

from dataclasses import dataclass

_PHRASES = {
    "LOW": ("LOW", "BAJA"),
    "MEDIUM": ("MEDIUM", "MEDIA"),
    "HIGH": ("HIGH", "ALTA"),
    "CRITICAL": ("CRITICAL", "CRÍTICA"),
    "class.COMPLAINT": ("Complaint", "Queja"),
    "class.NEGATIVE": ("Negative mention", "Mención negativa"),
    "class.NEUTRAL": ("Neutral mention", "Mención neutra"),
    "class.POSITIVE": ("Positive mention", "Mención positiva"),
    "title.mention": ("{kind} from {author}", "{kind} de {author}"),
    "title.changed": ("{title} changed", "Cambios en {title}"),
    "title.added": ("New: {title}", "Novedad: {title}"),
    "title.removed": ("Withdrawn: {title}", "Se retiró: {title}"),
    "title.notice": ("Official notice: {title}", "Aviso oficial: {title}"),
    "title.reminder": ("Not yet acknowledged: {title}", "Aún sin atender: {title}"),
    "group.COMPLAINT": ("{count} complaints", "{count} quejas"),
    "group.MENTION": ("{count} negative mentions", "{count} menciones negativas"),
    "group.POLICY_CHANGE": ("{count} changes in {source}", "{count} cambios en {source}"),
    "group.SYSTEM_ERROR": ("{count} system errors", "{count} errores del sistema"),
    "reason.safety": ("Speaks of a risk to safety", "Habla de un riesgo para la seguridad"),
    "reason.legal": ("Threatens legal action", "Amenaza con acciones legales"),
    "reason.fraud": ("Alleges fraud", "Denuncia un fraude"),
    "reason.repeated": ("One of {count} similar complaints", "Una de {count} quejas parecidas"),
    "action.safety": (
        "Contact the author now, and find out whether anybody is still at risk.",
        "Contacte ahora con esta persona y averigüe si alguien sigue en riesgo.",
    ),
    "action.legal": (
        "Keep a copy, and take legal advice before you reply.",
        "Guarde una copia y pida asesoría legal antes de responder.",
    ),
    "action.fraud": (
        "Have a manager check the account and its payments, then reply in private.",
        "Pida a un responsable que revise el caso y sus pagos, y responda en privado.",
    ),
    "action.repeated": (
        "Look for a common cause, and consider one public statement.",
        "Busque una causa común y valore publicar un único comunicado.",
    ),
    "action.complaint": (
        "Reply today, and move the details to a private channel.",
        "Responda hoy y trate los detalles por un canal privado.",
    ),
    "action.negative": (
        "Read it, and reply if you can help.",
        "Léala y responda si puede ayudar.",
    ),
    "action.corrected": ("None: its label was corrected.", "Ninguna: se corrigió su etiqueta."),
    "action.changed": (
        "Check the change at its source, and tell those whom it affects.",
        "Compruebe el cambio en la fuente y avise a las personas afectadas.",
    ),
    "action.added": (
        "Read it, and decide whether your advice must change.",
        "Léalo y decida si sus recomendaciones deben cambiar.",
    ),
    "action.removed": (
        "Find out whether it has moved, or no longer applies.",
        "Averigüe si cambió de dirección o si ya no está vigente.",
    ),
    "action.notice": (
        "Tell those whom it affects today.",
        "Avise hoy a las personas afectadas.",
    ),
    "removed": ("{source} no longer has this document.", "{source} ya no tiene este documento."),
    "quoted": (
        "Answers that quoted it, last 30 days",
        "Respuestas que lo citaron, últimos 30 días",
    ),
    "before": ("Before", "Antes"),
    "after": ("After", "Ahora"),
    "class": ("Class", "Clase"),
    "why": ("Why", "Motivo"),
    "platform": ("Platform", "Plataforma"),
    "author": ("Author", "Autor"),
    "published": ("Published", "Publicación"),
    "source": ("Source", "Fuente"),
    "action": ("Suggested action", "Acción sugerida"),
    "more": ("And {count} more.", "Y {count} más."),
    "link.inbox": ("Open in Groundwire", "Abrir en Groundwire"),
    "link.original": ("See the original", "Ver el original"),
    "test.title": ("Groundwire can reach you here", "Groundwire puede avisarle aquí"),
    "test.text": ("This is a test. Nothing is wrong.", "Esto es una prueba. Todo está bien."),
    "digest.title": ("Daily digest", "Resumen diario"),
    "digest.failing": ("{title}: sources failing: {count}", "{title}: fuentes con fallos: {count}"),
    "digest.pending": ("Pending alerts", "Alertas pendientes"),
    "digest.checked": ("last good check {time}", "última revisión correcta: {time}"),
    "digest.never": ("no good check yet", "aún sin revisión correcta"),
    "digest.paused": ("paused", "en pausa"),
    "digest.overdue": ("overdue", "con retraso"),
    "digest.no_sources": ("No source is being checked.", "No se está revisando ninguna fuente."),
}


@dataclass(frozen=True)
class Wording:
    language: str

    def __call__(self, phrase: str, **values: object) -> str:
        english, spanish = _PHRASES[phrase]
        return (spanish if self.language == "es" else english).format(**values)
