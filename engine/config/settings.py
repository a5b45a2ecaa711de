"""The settings: one type, with the same keys in config files, flags and editors."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Annotated, Any, Literal

import msgspec

from zhtypo.findings import Finding, Severity

ModelName = Literal["ngram", "bert"]
ModelSetting = Literal["auto", "bert", "ngram"]
Sensitivity = Literal["low", "normal", "high"]
Script = Literal["auto", "simplified", "traditional"]
Level = Literal["off", "hint", "info", "warning", "error"]
#: Not empty, and on one line.
Text = Annotated[str, msgspec.Meta(pattern=r"^[^\x00-\x1f]+$(?!\n)")]


def _about(english: str, chinese: str, *, adds_up: bool = False) -> dict[str, object]:
    return {"en": english, "zh": chinese, "adds_up": adds_up}


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    model: ModelSetting = field(
        default="auto",
        metadata=_about(
            "`ngram` ships in the package and never uses the network. `bert` is more accurate and"
            " needs a one-time 412 MB download. `auto` uses `bert` when it can be had.",
            "`ngram` 随软件包提供，从不联网；`bert` 更准确，需一次性下载 412 MB；"
            "`auto` 在能取得 `bert` 时使用它。",
        ),
    )
    sensitivity: Sensitivity = field(
        default="normal",
        metadata=_about(
            "`high` finds more typos and raises more false alarms; `low` does the opposite.",
            "灵敏度。`high` 查出的错别字更多，误报也更多；`low` 则相反。",
        ),
    )
    script: Script = field(
        default="auto",
        metadata=_about(
            "The script that the text should be in. With `auto` each document decides, and whole"
            " passages in the other script are left alone.",
            "文本应使用简体还是繁体。`auto` 表示由每篇文档自行决定，整段使用另一种字形时不报错。",
        ),
    )
    severity: Mapping[str, Level] = field(
        default_factory=dict,
        metadata=_about(
            "The severity of each kind or rule, or `off`. `zhtypo rules` lists the defaults.",
            "各类问题或各条规则的级别，`off` 表示关闭。`zhtypo rules` 列出默认值。",
            adds_up=True,
        ),
    )
    select: tuple[str, ...] = field(
        default=(),
        metadata=_about(
            "Report only these kinds and rules. Empty means all that are on by default.",
            "只报告这些类别和规则。留空表示默认开启的全部规则。",
        ),
    )
    ignore: tuple[str, ...] = field(
        default=(),
        metadata=_about(
            "Never report these kinds and rules.", "不报告这些类别和规则。", adds_up=True
        ),
    )
    spacing: Literal["any", "always", "never", "consistent"] = field(
        default="any",
        metadata=_about(
            "House style: a space between Chinese and Latin letters or digits. `consistent` follows"
            " what each document mostly does.",
            "排版规范：中文与字母、数字之间是否加空格。`consistent` 表示以每篇文档的多数写法为准。",
        ),
    )
    quotes: Literal["any", "curly", "corner"] = field(
        default="any",
        metadata=_about(
            "House style: `curly` for “” and `corner` for 「」.",
            "排版规范：`curly` 要求用“”，`corner` 要求用「」。",
        ),
    )
    vocabulary: Literal["any", "mainland", "taiwan"] = field(
        default="any",
        metadata=_about(
            "House style: the words of the mainland (软件) or of Taiwan (軟體).",
            "用词规范：使用大陆用语（软件）还是台湾用语（軟體）。",
        ),
    )
    project_evidence: bool = field(
        default=True,
        metadata=_about(
            "Judge a file's names and terms by the project's other files too.",
            "参考项目中的其他文件来判断名称和术语。",
        ),
    )
    office: bool = field(
        default=False,
        metadata=_about(
            "Command line only: also check the Office, PDF and EPUB files in a folder.",
            "仅用于命令行：也检查文件夹中的 Word、PDF、PowerPoint、Excel 和 EPUB 文件。",
        ),
    )
    strings: bool = field(
        default=True,
        metadata=_about(
            "Check string literals in source code, as well as comments.",
            "除注释外，也检查源代码中的字符串。",
        ),
    )
    fix_strings: bool = field(
        default=False,
        metadata=_about(
            "Let `--fix` and Fix All change string literals and data values, as in locale files.",
            "允许 `--fix` 和“全部改正”修改字符串字面量和数据值，适用于语言包文件。",
        ),
    )
    include: tuple[Text, ...] = field(
        default=(),
        metadata=_about(
            "Check only files that match these patterns, in .gitignore syntax. Empty means all.",
            "只检查匹配这些模式的文件（.gitignore 语法）。留空表示全部。",
        ),
    )
    exclude: tuple[Text, ...] = field(
        default=(),
        metadata=_about(
            "Skip files that match these patterns, in .gitignore syntax.",
            "跳过匹配这些模式的文件（.gitignore 语法）。",
            adds_up=True,
        ),
    )
    words: tuple[Text, ...] = field(
        default=(),
        metadata=_about("Words that are never flagged.", "允许的词，永不报错。", adds_up=True),
    )
    word_files: tuple[Text, ...] = field(
        default=(),
        metadata=_about(
            "Files of allowed words, one a line, in jieba's, pycorrector's or HanLP's format.",
            "词表文件，每行一个允许的词，支持 jieba、pycorrector 和 HanLP 的格式。",
            adds_up=True,
        ),
    )
    names: tuple[Text, ...] = field(
        default=(),
        metadata=_about(
            "Proper names. They are allowed, and near misses of them are flagged.",
            "专有名词。名称本身不报错，与之相近的写法会被指出。",
            adds_up=True,
        ),
    )
    name_files: tuple[Text, ...] = field(
        default=(),
        metadata=_about(
            "Files of proper names, one a line.", "专有名词文件，每行一个。", adds_up=True
        ),
    )
    replacements: Mapping[Text, Text] = field(
        default_factory=dict,
        metadata=_about(
            "House style: each term, and what to write instead.",
            "用词规范：不该用的词，以及应改成的词。",
            adds_up=True,
        ),
    )
    replacement_files: tuple[Text, ...] = field(
        default=(),
        metadata=_about(
            "Files of replacements, with `wrong right` on each line.",
            "替换表文件，每行格式为“错词 正词”。",
            adds_up=True,
        ),
    )
    fail_on: Literal["hint", "info", "warning", "error", "never"] = field(
        default="info",
        metadata=_about(
            "Command line only: the least severity that makes `zhtypo check` exit with 1.",
            "仅用于命令行：使 `zhtypo check` 以 1 退出的最低级别。",
        ),
    )
    delay: Annotated[int, msgspec.Meta(ge=0, le=60_000)] = field(
        default=200,
        metadata=_about(
            "Editors only: milliseconds of quiet after typing before new findings show.",
            "仅用于编辑器：停止输入多少毫秒后显示新的问题。",
        ),
    )

    def fails(self, finding: Finding) -> bool:
        return self.fail_on != "never" and finding.severity.reaches(Severity(self.fail_on))

    def overlaid(self, values: Mapping[str, Any]) -> "Settings":
        """These settings under a later layer of `validated` values."""
        merged = dict(values)
        # What a later layer selects is no longer ignored.
        ignored = tuple(each for each in self.ignore if each not in values.get("select", ()))
        earlier = replace(self, ignore=ignored)
        for key, value in values.items():
            if FIELDS[key].metadata["adds_up"]:
                old = getattr(earlier, key)
                merged[key] = old + value if isinstance(old, tuple) else {**old, **value}
        return replace(earlier, **merged)


FIELDS = {each.name: each for each in fields(Settings)}
