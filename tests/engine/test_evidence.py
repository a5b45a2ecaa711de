from engine.evidence import weigh
from engine.findings import Kind, Suspect


def confidence(first, others):
    suspect = Suspect(0, 2, ("职位",), Kind.SOUND, first)
    return weigh(["值位共有七个。", *others], [[suspect], *[[]] * len(others)])[0][0].confidence


def test_a_word_that_the_document_repeats_is_probably_meant():
    assert confidence(0.5, ["其余的叫作值位。", "值位存放数字。"]) == 0.1


def test_a_lone_word_and_a_copied_sentence_are_no_evidence():
    assert confidence(0.5, ["别的句子。"]) == confidence(0.5, ["值位共有七个。"]) == 0.5


def test_a_habit_does_not_shelter_a_sure_typo():
    assert confidence(0.8, [f"第{n}个值位。" for n in range(50)]) == 0.8
