"""Floors on posts that the shipped head never learnt. benchmarks/classifier.py has the figures."""

import pytest

from benchmarks.classifier import english_complaints, sentiment, spanish_complaints
from groundwire_social_listener.classifier.examples import Task
from tests.support.shared_data import shared_data


@pytest.mark.parametrize(
    ("make_trial", "floor"),
    [
        pytest.param(lambda: english_complaints(shared_data("complaints-en")), 0.78, id="en"),
        pytest.param(spanish_complaints, 0.78, id="es, model-labelled"),
        pytest.param(lambda: sentiment(shared_data("sentiment-en")), 0.60, id="sentiment, en"),
        pytest.param(lambda: sentiment(shared_data("sentiment-es")), 0.60, id="sentiment, es"),
    ],
)
async def test_macro_f1_reaches_its_floor(classifier, make_trial, floor):
    trial = make_trial()

    results = await classifier.classify(trial.texts)

    assert trial.macro_f1([result.sentiment for result in results]) >= floor


def test_no_spanish_test_post_is_among_the_examples():
    learnt = {example.fingerprint for example in Task.MENTIONS.examples()}

    assert learnt.isdisjoint(example.fingerprint for example in spanish_complaints().examples)
