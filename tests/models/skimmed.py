"""A typo that the gate stops, so that tests can tell a skimmed text from another."""

from zhtypo.thresholds import SKIMMED

GATED = "这种情况及其少见。\n\n"
PADDING = "今天的会议按时结束。\n\n" * (SKIMMED // 10)
LONG = GATED + PADDING
