"""Needs the `tune` extra."""

import numpy as np
import pytest
from safetensors.numpy import load_file

from zhtypo.models.bert.checkpoint import CHECKPOINT
from zhtypo.models.bert.install import store
from zhtypo.models.bert.install.convert import shipped_adapter
from zhtypo.models.bert.network import Network
from zhtypo.tables import shipped
from zhtypo.text.skeleton import skeleton_of

torch = pytest.importorskip("torch")


def test_the_network_that_is_trained_is_the_one_that_users_run(bert):
    from training.tunable_bert import TunableBert

    origin = store.source()
    published = store.download_folder() if isinstance(origin, str) else origin
    trained = TunableBert(CHECKPOINT, published)
    for name, value in load_file(shipped_adapter()).items():
        trained.learned[name].data.copy_(torch.from_numpy(value))
    network = Network(CHECKPOINT, bert, shipped.alphabet())
    tokens = network.vocabulary.tokenize(skeleton_of("请先按装依赖，然后运行行测试命令。"))
    with torch.no_grad(), torch.compiler.set_stance("force_eager"):
        _, logits = trained.read(
            torch.tensor([[CHECKPOINT.tokens.start, *tokens, CHECKPOINT.tokens.end]])
        )
    (begun,) = network.begin([tokens])
    found = {"early": begun.faults, "detector": network.finish([begun]).faults[1:-1]}
    for name, faults in found.items():
        expected = (logits[name] - logits[name][:, :1]).numpy()[1:-1]
        assert np.ptp(expected) > 10
        assert np.abs(faults - expected).mean() < 0.3
