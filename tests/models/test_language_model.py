import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zhtypo.tables import shipped
from zhtypo.tables.language_model import BLANK, MARGIN
from zhtypo.text.edits import Edit

SENTENCE = "请先安装驱动程序，然后重新启动X"


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.integers(0, len(SENTENCE)), st.integers(0, 2), st.text("安装的程序龘", max_size=2))
def test_an_edit_gains_what_reading_the_whole_sentence_again_would_show(start, width, new):
    model = shipped.language_model()
    text = f"{BLANK}{SENTENCE}{BLANK}别的句子{BLANK}"
    edit = Edit(MARGIN + start, MARGIN + min(start + width, len(SENTENCE)), new)
    old, edited = model.read(text), model.read(edit.apply(text))
    gain = edited.profile[:, 0].sum() - old.profile[:, 0].sum()
    assert old.gains([edit, edit]) == pytest.approx([gain, gain], abs=1e-4)
    after = edit.start + len(new)
    assert (old.around([edit])[0] == edited.profile[[edit.start, after, after + 1]]).all()
