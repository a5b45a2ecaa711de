"""Every rule. A `Rule` at the top level of any module here is found, and needs no other entry.

All these modules load at every start, so they import NumPy and the like only when called. One
whose name starts with an underscore holds no rule, and is not loaded unless it is needed.
"""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from zhtypo.findings import Kind
from zhtypo.rules.context import Context
from zhtypo.rules.rule import Fault, Rule

__all__ = ["Context", "Fault", "Rule", "all_rules", "selectors"]


@cache
def all_rules() -> Mapping[str, Rule]:
    """By id, in the order of their kinds."""
    names = (each.name for each in iter_modules(__path__) if not each.name.startswith("_"))
    members = (
        each for name in names for each in vars(import_module(f".{name}", __name__)).values()
    )
    rules = [each for each in members if isinstance(each, Rule)]
    rules.sort(key=lambda rule: (list(Kind).index(rule.kind), rule.id))
    return {rule.id: rule for rule in rules}


@cache
def selectors() -> tuple[str, ...]:
    """What a setting may name: each kind, and each rule."""
    return tuple(dict.fromkeys([*map(str, Kind), *all_rules()]))
