"""What the rest of a document does to one suspect's confidence."""

from dataclasses import replace

import pytest

from zhtypo import Checker
from zhtypo.decide.evidence import Evidence
from zhtypo.findings import Kind, Suspect
from zhtypo.thresholds import SURE

FIRST = "值位共有七个。"
REPEATS = [f"第{n}个值位。" for n in range(50)]
RIVALS = [f"第{n}个职位。" for n in range(50)]
NEITHER = [f"第{n}项检查已经完成。" for n in range(400)]


def weighed(suspect, texts):
    return Evidence(texts).weigh(0, suspect)


def confidence(first, others, kind=Kind.SOUND, **facts):
    suspect = weighed(Suspect(0, 2, ("职位",), kind, first, **facts), [FIRST, *others])
    return suspect.confidence


def test_a_word_that_the_document_repeats_is_probably_meant():
    assert confidence(0.4, REPEATS) < confidence(0.4, REPEATS[:1]) < 0.2


@pytest.mark.parametrize("others", [[], ["别的句子。"], [FIRST] * 3])
def test_a_short_text_and_a_copied_sentence_are_no_evidence(others):
    assert confidence(0.4, others) == 0.4


def test_a_habit_does_not_shelter_a_sure_typo():
    assert confidence(0.8, REPEATS) == pytest.approx(0.8)


def test_a_habit_does_not_shelter_a_known_misspelling():
    assert confidence(0.3, REPEATS, is_known_misspelling=True) == pytest.approx(0.3)
    assert confidence(0.3, NEITHER, is_known_misspelling=True) == pytest.approx(0.3)


def test_a_lone_spelling_of_the_documents_word_is_probably_wrong():
    assert 0.2 < confidence(0.2, RIVALS[:1]) < 0.35 < confidence(0.2, RIVALS)


def test_two_words_that_are_both_in_use_are_no_evidence_against_either():
    assert confidence(0.2, RIVALS + REPEATS) < 0.2


def test_a_replacement_that_a_long_document_never_uses_is_less_likely():
    assert confidence(0.4, NEITHER) < 0.25


def test_the_document_alone_does_not_make_a_fix_sure():
    assert 0.85 < confidence(0.85, RIVALS) < SURE
    assert confidence(0.97, RIVALS) == pytest.approx(0.97)


def test_only_the_text_nearby_counts():
    assert confidence(0.4, NEITHER * 5 + REPEATS) == confidence(0.4, NEITHER * 5)


def test_the_particles_are_not_words_to_repeat():
    assert confidence(0.4, REPEATS, Kind.DE) == pytest.approx(0.4)


def test_a_doubled_character_is_judged_with_its_neighbours():
    suspect = Suspect(1, 3, ("的",), Kind.EXTRA, 0.4)
    assert weighed(suspect, ["新的的对象", "这是目的的一种"]).confidence > 0.39
    assert weighed(suspect, ["新的的对象", "最新的的对照"]).confidence < 0.2


def test_a_name_is_spared_unless_the_document_spells_it_another_way():
    assert confidence(0.6, [], in_name=0.9) < 0.2
    assert confidence(0.6, RIVALS, in_name=0.9) > 0.6


def test_an_accepted_form_is_dropped_however_the_document_spells_it():
    suspect = Suspect(0, 2, ("其他",), Kind.SOUND, 0.99, is_accepted=True)
    checker = Checker(model="ngram")
    document = checker.read("其它的以后再说。其他人先走。")
    assert checker.decide(document, [(suspect,), ()]) == []
    assert checker.decide(document, [(replace(suspect, is_accepted=False),), ()])
