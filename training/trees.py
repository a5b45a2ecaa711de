"""Fits a ranker with LightGBM and writes it as ONNX, so that users need no LightGBM."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np
from onnx import helper, numpy_helper

from training.onnx_file import TREES_DOMAIN, write_model
from zhtypo.tables.arrays import Array

COMMON = {
    "objective": "binary",
    "use_missing": False,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "verbose": -1,
}
#: Wrong edits that a rough model gives less than this are thinned, and the rest weigh more.
_EASY, _LEAST_KEPT = 0.02, 0.03


def fit(
    features: Array, labels: Array, weights: Array, trees: int, leaves: int
) -> lightgbm.Booster:
    chance = np.random.default_rng(0)

    def grow(kept: Array, trees: int, leaves: int) -> lightgbm.Booster:
        rows = (chance.random(len(kept)) < kept) & (weights > 0)
        data = lightgbm.Dataset(features[rows], labels[rows], weight=weights[rows] / kept[rows])
        parameters = COMMON | {
            "learning_rate": min(37.5 / trees, 0.25),
            "num_leaves": leaves,
            "min_sum_hessian_in_leaf": 5,
            "lambda_l2": 50,
            "max_bin": 127,
            "feature_fraction": 0.35,
            "max_delta_step": 3,
            # Random split points make smoother trees, which carry over better to real typos.
            "extra_trees": True,
        }
        return lightgbm.train(parameters, data, trees)

    rough = grow(np.where(labels > 0, 1, 0.15), 60, 15).predict(features, num_threads=1)
    kept = np.clip(np.asarray(rough) / _EASY, _LEAST_KEPT, 1)
    return grow(np.where(labels > 0, 1, kept), trees, leaves)


def export(booster: lightgbm.Booster, names: list[str], shift: float, target: Path) -> None:
    """The model's output is the booster's logit plus `shift`."""
    nodes: dict[str, list[Any]] = defaultdict(list)
    leaves: list[float] = []

    def add(node: dict[str, Any]) -> int:
        """Returns its index among the leaves, or among the other nodes."""
        if "leaf_value" in node:
            leaves.append(node["leaf_value"])
            return len(leaves) - 1
        children = {"true": node["left_child"], "false": node["right_child"]}
        for side, index in [(side, add(child)) for side, child in children.items()]:
            nodes[f"nodes_{side}nodeids"].append(index)
            nodes[f"nodes_{side}leafs"].append(int("leaf_value" in children[side]))
        nodes["nodes_featureids"].append(node["split_feature"])
        nodes["splits"].append(node["threshold"])
        return len(nodes["splits"]) - 1

    roots = [add(tree["tree_structure"]) for tree in booster.dump_model()["tree_info"]]
    splits = np.array(nodes.pop("splits"), np.float32)
    attributes: dict[str, Any] = {
        "n_targets": 1,
        "tree_roots": roots,
        "nodes_splits": numpy_helper.from_array(splits),
        # 0 is "less than or equal".
        "nodes_modes": numpy_helper.from_array(np.zeros(len(splits), np.uint8)),
        "leaf_targetids": [0] * len(leaves),
        "leaf_weights": numpy_helper.from_array(np.array(leaves, np.float32)),
        **nodes,
    }
    graph = [
        helper.make_node("TreeEnsemble", ["features"], ["sums"], domain=TREES_DOMAIN, **attributes),
        helper.make_node("Add", ["sums", "shift"], ["logits"]),
    ]
    write_model(
        target, graph, {"shift": np.array(shift, np.float32)}, {"features": " ".join(names)}
    )
