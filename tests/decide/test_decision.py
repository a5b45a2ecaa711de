"""What the sentence, the document and the project do to one suspect's confidence."""

from dataclasses import replace

import pytest

from zhtypo import Checker
from zhtypo.decide.decision import confidence
from zhtypo.decide.evidence import Counts, Elsewhere, Evidence, Rivalry, Usage
from zhtypo.findings import Kind, Signs, Suspect
from zhtypo.thresholds import REPORT

FIRST = "值位共有七个。"
REPEATS = [f"第{n}个值位。" for n in range(50)]
RIVALS = [f"第{n}个职位。" for n in range(50)]
NEITHER = [f"第{n}项检查已经完成。" for n in range(400)]


class Project:
    def __init__(self, texts):
        self.text = "\n".join(texts)

    def count(self, text):
        return self.text.count(text)

    def size(self):
        return len(self.text)


def suspect(chance=0.4, **signs):
    return Suspect(0, 2, ("职位",), Kind.SOUND, chance, signs=Signs(**signs))


def usage(document=(), project=None):
    return Evidence([FIRST, *document], project and Project(project)).usage(0, suspect())


@pytest.fixture(params=["ngram", "bert"])
def model(request):
    return request.param


@pytest.fixture
def weigh(model):
    def run(chance, document=(), project=None, **signs):
        return confidence(model, suspect(chance, **signs), usage(document, project), False)

    return run


def test_words_and_phrases_are_counted_outside_the_sentence():
    texts = ["值位不够。", "值位共用。", "两个职位。"]
    assert usage(texts) == Usage(Counts(2, 1, 0, 1, 0, 0, 15))
    none = Rivalry()
    strings = (none, Rivalry(2, 1)), (none, none, Rivalry(1, 0)), (none, none)
    assert usage(project=texts) == Usage(project=Elsewhere(Rivalry(2, 1), strings, 17))


def test_the_neighbours_tell_two_words_apart_that_are_both_in_use(weigh):
    both = RIVALS + REPEATS + NEITHER
    as_written, as_meant = (
        [f"这些{word}共有{n}种。" for n in "二三四"] for word in ("值位", "职位")
    )
    assert usage(as_written).document.written_long == usage(as_meant).document.meant_long == 3
    neither = weigh(0.5, project=both)
    assert weigh(0.5, project=both + as_written) < neither < weigh(0.5, project=both + as_meant)


def test_a_copied_sentence_is_no_evidence():
    assert usage([FIRST] * 3) == Usage()
    assert usage(project=[FIRST]).project.word.written == 0


def test_only_the_text_nearby_counts():
    assert usage(NEITHER * 5 + REPEATS) == usage(NEITHER * 5)


def test_a_doubled_character_is_counted_with_its_neighbours():
    doubled = Suspect(1, 3, ("的",), Kind.EXTRA, 0.4)
    assert Evidence(["新的的对象", "这是目的的一种"]).usage(0, doubled).document.written == 0
    assert Evidence(["新的的对象", "最新的的对照"]).usage(0, doubled).document.written == 1


def test_a_term_of_art_is_sheltered_by_its_repeats(weigh):
    least = REPORT["normal"]
    assert weigh(0.45, REPEATS) < least < weigh(0.45)
    assert weigh(0.45, project=REPEATS + NEITHER) < least
    assert weigh(0.45, project=REPEATS + NEITHER) < weigh(0.45, project=RIVALS + NEITHER)


@pytest.mark.parametrize("signs", [{}, {"is_known_misspelling": True}, {"meant_commonness": 0.9}])
@pytest.mark.parametrize("pages", [1, 200])
def test_a_project_with_neither_spelling_changes_nothing(weigh, signs, pages):
    assert weigh(0.4, project=NEITHER * pages, **signs) == weigh(0.4, **signs)


def test_a_project_without_the_written_spelling_never_lowers_the_odds(weigh):
    for uses in (1, 5, 50):
        project = RIVALS[:uses] + NEITHER * 50
        assert weigh(0.4, project=project, meant_commonness=0.9) >= weigh(0.4, meant_commonness=0.9)


def test_a_slip_is_not_sheltered_by_a_few_more_of_it(weigh):
    assert weigh(0.4, project=REPEATS[:5] + RIVALS) >= weigh(0.4)


def test_a_projects_own_word_is_sheltered_more_than_an_everyday_one(weigh):
    project, least = REPEATS + RIVALS[:20] + NEITHER * 50, REPORT["normal"]
    term, everyday = (weigh(0.7, project=project, written_commonness=c) for c in (0.3, 0.9))
    assert term < min(least, everyday / 2)


def test_a_part_of_the_other_spelling_is_not_counted_as_its_rival():
    missing = Suspect(1, 2, ("怎么",), Kind.MISSING, 0.4)
    project = Evidence(["你怎不去"], Project(["你怎么来了", "他怎不说"])).usage(0, missing).project
    assert project.strings[:2] == ((Rivalry(), Rivalry()), (Rivalry(), Rivalry(1, 0), Rivalry()))


def test_a_habit_does_not_shelter_a_sure_typo(weigh):
    assert weigh(0.9, REPEATS + NEITHER) > REPORT["normal"]


def test_a_habit_does_not_shelter_a_known_misspelling(weigh):
    texts = REPEATS + NEITHER
    assert weigh(0.6, texts, texts, is_known_misspelling=True) > REPORT["normal"]
    assert weigh(0.6, texts, texts) < REPORT["normal"]


def test_a_lone_spelling_of_the_documents_word_is_likelier_to_be_wrong(weigh):
    assert weigh(0.3, NEITHER) < weigh(0.3, RIVALS[:1] + NEITHER) < weigh(0.3, RIVALS + NEITHER)


def test_two_words_that_are_both_in_use_are_not_taken_for_each_other(weigh):
    assert weigh(0.3, RIVALS + REPEATS) < weigh(0.3)


def test_a_name_is_spared_but_less_if_the_document_spells_it_another_way(weigh):
    name = {"in_name": 0.9, "may_be_name": True}
    assert weigh(0.7, **name) < REPORT["normal"] < weigh(0.7)
    assert weigh(0.7, RIVALS, **name) > 1.5 * weigh(0.7, **name)


@pytest.mark.parametrize("sign", ["is_accepted", "is_listed"])
def test_what_is_listed_as_sound_is_not_reported_whatever_the_document_has(weigh, sign):
    assert weigh(0.97, RIVALS, **{sign: True}) < REPORT["high"]


def test_the_checker_reports_the_decisions_confidence():
    checker = Checker(model="ngram")
    (finding,) = checker.decide(checker.read(FIRST), [(suspect(0.7),)])
    assert finding.confidence == confidence("ngram", suspect(0.7), Usage(), False) != 0.7


@pytest.mark.parametrize(
    "marked",
    [
        "使用者应先[按装→安装]插件。",
        "三者之和[因该→应该]等于零。",
        "广东话里“唔该”是谢谢，我们[因该→应该]记住。",
        "夫祸患常积于忽微，而智勇多困于所溺。",
        "佢哋琴晚喺度等咗你好耐。",
    ],
)
def test_a_register_is_told_from_a_modern_sentence_with_one_of_its_words(expect, marked):
    expect(marked)


def test_the_document_alone_does_not_make_a_fix_safe():
    checker = Checker(model="ngram")
    document = checker.read(FIRST + "职位共有三个。" * 20)
    doubted, sure = (
        checker.decide(document, [(replace(suspect(0.85), signs=Signs(chance)),), *[()] * 20])[0]
        for chance in (0.93, 0.97)
    )
    assert (doubted.safe, sure.safe) == (False, True)
