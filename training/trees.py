"""Fits a ranker with LightGBM and writes it as ONNX, so that users need no LightGBM."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np
from onnx import helper

from engine.arrays import Array
from training.onnx_file import TREES_DOMAIN, write_model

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
            "learning_rate": min(25 / trees, 0.25),
            "num_leaves": leaves,
            "min_sum_hessian_in_leaf": 5,
            "lambda_l2": 50,
            "max_bin": 127,
            "feature_fraction": 0.35,
            "max_delta_step": 3,
        }
        return lightgbm.train(parameters, data, trees)

    rough = grow(np.where(labels > 0, 1, 0.15), 60, 15).predict(features, num_threads=1)
    kept = np.clip(np.asarray(rough) / _EASY, _LEAST_KEPT, 1)
    return grow(np.where(labels > 0, 1, kept), trees, leaves)


def export(booster: lightgbm.Booster, names: list[str], shift: float, target: Path) -> None:
    """The model's output is the booster's logit plus `shift`."""
    columns: dict[str, list[Any]] = defaultdict(list)

    def add(prefix: str, **values: Any) -> None:
        for name, value in values.items():
            columns[f"{prefix}_{name}"].append(value)

    for tree, info in enumerate(booster.dump_model()["tree_info"]):
        nodes = [info["tree_structure"]]
        for index, node in enumerate(nodes):
            is_leaf = "leaf_value" in node
            add(
                "nodes",
                treeids=tree,
                nodeids=index,
                modes="LEAF" if is_leaf else "BRANCH_LEQ",
                featureids=node.get("split_feature", 0),
                values=float(node.get("threshold", 0)),
                truenodeids=0 if is_leaf else len(nodes),
                falsenodeids=0 if is_leaf else len(nodes) + 1,
            )
            if is_leaf:
                add("target", treeids=tree, nodeids=index, ids=0, weights=node["leaf_value"])
            else:
                nodes += [node["left_child"], node["right_child"]]

    attributes: dict[str, Any] = {"n_targets": 1, "base_values": [shift], **columns}
    ensemble = helper.make_node(
        "TreeEnsembleRegressor", ["features"], ["logits"], domain=TREES_DOMAIN, **attributes
    )
    write_model(target, [ensemble], {}, {"features": " ".join(names)})
