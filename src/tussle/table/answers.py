"""Answers as people type them: a total, the faces, or the start of an option."""

import re
from collections.abc import Sequence

from tussle.core.dice import dice
from tussle.core.errors import InvalidAnswerError
from tussle.core.records import ChoiceQuestion, Question, RollQuestion
from tussle.core.spelling import fold, suggest

Typed = int | str | Sequence[int]


def as_text(given: Typed) -> str:
    """A program's answer, as a person would have typed it."""
    if isinstance(given, bool):
        return "yes" if given else "no"
    return " ".join(map(str, given)) if isinstance(given, list | tuple) else str(given).strip()


def key_of(question: Question) -> str:
    """What a saved answer is matched by: who is asked, and by which rule, but never the wording."""
    if isinstance(question, ChoiceQuestion):
        return f"{question.who}/{question.key}"
    roll = question.working
    return f"{question.who}/{roll.rule}/{roll.kind}/{roll.subkind}/{roll.dice}"


def read_answer(question: Question, given: Typed) -> int | str:
    text = as_text(given)
    if isinstance(question, RollQuestion):
        return _total(question, text)
    return _option(question, text)


def _total(question: RollQuestion, text: str) -> int:
    thrown = dice(*question.sides)
    words = re.split(r"[\s,+]+", text)
    if all(re.fullmatch(r"\d{1,5}", word) for word in words):
        faces = sorted(map(int, words), reverse=True)
        if len(faces) == 1 and thrown.low <= faces[0] <= thrown.high:
            return faces[0]
        if len(faces) == len(thrown.sides) and all(
            1 <= face <= sides for face, sides in zip(faces, thrown.sides, strict=True)
        ):
            return sum(faces)
    or_faces = ", or the {low} faces." if thrown.low > 1 else "."
    raise InvalidAnswerError.worded(
        "{prompt}. {given!r} is no roll of {dice}: give a total from {low} to {high}" + or_faces,
        prompt=question.prompt,
        given=text[:40],
        dice=str(thrown),
        low=thrown.low,
        high=thrown.high,
    )


def _option(question: ChoiceQuestion, text: str) -> str:
    word = fold(text)
    exact = [option for option in question.options if fold(option) == word]
    begun = [option for option in question.options if word and fold(option).startswith(word)]
    if exact or len(begun) == 1:
        return (exact or begun)[0]
    cure = f"Choose from: {', '.join(begun)}." if begun else suggest(text, question.options)
    template = "{prompt} {given!r} is not one of the answers. {cure}"
    raise InvalidAnswerError.worded(template, prompt=question.prompt, given=text[:40], cure=cure)
