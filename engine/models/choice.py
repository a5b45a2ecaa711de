"""Which model a `model` setting comes to."""

from zhtypo.config.settings import ModelName, ModelSetting


def wanted_model(setting: ModelSetting) -> ModelName:
    """The one to serve once all is installed."""
    return "bert" if setting == "auto" else setting


def is_installed(model: ModelName) -> bool:
    if model == "ngram":
        return True
    from zhtypo.models.bert.install import store

    return store.installed() is not None


def model_at_hand(setting: ModelSetting) -> ModelName:
    """The one to serve with no download. Only `auto` settles for less than it wants.

    Unlike `is_installed`, finding out may take a conversion.
    """
    if setting != "auto":
        return setting
    from zhtypo.models.bert.install import store

    return "bert" if store.at_hand() else "ngram"
