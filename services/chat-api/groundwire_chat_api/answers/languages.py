"""The language to answer in."""

from collections.abc import Sequence

from groundwire_chat_api.answers.contracts import Role
from groundwire_chat_api.answers.drafts import Turn
from groundwire_chat_api.answers.small_talk import small_talk
from groundwire_common.text.language import detect_language

_WORDS_THAT_TELL_A_LANGUAGE = 4


def askers_language(message: str, earlier: Sequence[Turn] = ()) -> str:
    """A reply as short as "Canada" is in the language of the questions before it."""
    if pleasantry := small_talk(message):
        return pleasantry.language
    if len(message.split()) < _WORDS_THAT_TELL_A_LANGUAGE:
        questions = [turn.content for turn in earlier if turn.role is Role.USER]
        message = " ".join([message, *reversed(questions[-3:])])
    return detect_language(message)
