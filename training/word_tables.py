"""Builds the tables of variant words and of measure words.

Run `python -m training.word_tables DATA`, where DATA has corpus/ and lists/ in it.
"""

import argparse
import lzma
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from zhtypo.tables.word_tables import MEASURE_WORDS, MEASURES, VARIANT_WORDS
from zhtypo.text.script import fold

#: Variants that are also words or names of their own (标识, 凑份子, SQL's 联接), and those that the
#: 2013 table of standard characters allows again (蹚水, 噘嘴).
_DISTINCT = """标识 份子 联接 连结 丁宁 热中 端五 班白 颁白 魔难 记念 狼头 脚门 御手 鸿图 鸿福 佳宾
    刻日 刻期
    傅会 分付 服事 干与 预会 支解 枝解 左证 元来 子细 斩新 盘石 虎魄 花着 情素 零丁 带孝 衣著
    叙文 寄与 定户
    洋琴 二簧 蹚地 蹚水 蹚浑水 噘嘴 浩淼 淼茫 空濛 鸠集 模写 盘据 班驳 摹拟 茄克 火伴 撩乱 首坐
    雕落 刻划 沙鱼 胡蝶"""
#: Taiwan prefers the recommended form too, if it has this many times the other's count there.
_TAIWAN_RATIO = 10

#: A noun that takes one of the first measure words is also heard with each of the second.
_KIN = {
    "根支枝杆": "根条支枝把",
    "颗粒枚": "颗粒枚只把",
    "辆": "台座",
    "台": "架件",
    "架": "台",
    "栋幢座所": "栋幢座间",
    "间": "栋幢座",
    "家": "间座",
    "本册": "本册架",
    "头口": "只条",
    "棵株": "棵株根把",
    "艘": "条只",
    "幅": "张",
    "张": "幅",
    "双对副": "只",
    "把": "支根件",
    "篇": "条",
    "首": "支只",
    "封份": "封张条",
    "套身": "件",
    "块": "片",
}
#: Nouns whose measure word goes by the sense, or that are as often a verb or a modifier.
_LOOSE = """带 道 根 杆 弓 管子 光 光线 海 板 词 地 地方 东西 动物 鼓 家具 课 粉丝 画 话 缝 机器
    建议 角 卡 科 款项 礼物
    麻 门 面包 名胜 命令 墨 木头 牌 皮 皮革 棋 气 曲 人 生命 事 事情 丝 松 所 堂 田 图 土地 线
    香 心 信 烟 盐 眼 药 音乐 纸
    钟 城 城市 队伍 军队 乐队 法律 服装 工厂 肝 电话 电视 电影 作品 文章 报告 报道 资料 文件
    消息 新闻 意见 办法 节目 剪 力气 嗓子
    年纪 年龄 支票 日记 日历 笔记 账 星座 行李 仪器 文物 乐器 成语 口语 谜语 护照 说明书 评论
    社论 诗歌 手 脚 手指 脸 嘴 嘴巴 茎 米
    沙子 小麦 玉米 花生 草 水稻 西红柿 昆虫 结构 大事 引擎 服务器 菜单 表格 问卷 标语 地图 图片
    便条 心脏 脑袋 游泳池 电池 录音 楼 带子
    房间 课堂 宿舍 公寓 房屋 炮 铃 筐 包 桶 碗 杯子 箱子 耳环 筷子 翅膀 花 鲜花 玫瑰 香蕉 路线
    道路 玻璃 木板 唱片 光盘 光碟 药片 汗 戏 报 笔记本 手表 本子 票 糖 核桃 对联 锁 棒球 电报 香烟
    金牌 银牌 铜牌
    蒜 坝 眼睛"""
#: Model-written, for everyday nouns that the list lacks or gives only 个.
_MORE = {
    "头只": "驴 毛驴 黄牛 水牛 奶牛 野猪 鲸鱼 骆驼 大象",
    "匹": "骏马 战马 白马 黑马 野马",
    "匹头": "骡子 斑马 骆驼 驴 毛驴",
    "只": "鸭子 麻雀 燕子 鸽子 老鹰 蚊子 蚂蚁 蜻蜓 小鸟 小猫 公鸡 母鸡 松鼠 螃蟹 乌龟 狐狸 天鹅",
    "只条": "小狗 金鱼 鲤鱼 蚯蚓 毛毛虫 小船 帆船",
    "条": "小河 小溪 小路 小巷 隧道 项链 短裤 尾巴",
    "棵": "大树 小树 柳树 杨树 槐树 榕树 苹果树 树苗",
    "座": "高山 大山 大桥 雕像 寺庙 城堡 岛屿 灯塔",
    "辆": "货车 出租车 坦克 马车 警车 电动车 三轮车 跑车",
    "把张": "椅子 凳子",
    "把": "雨伞 菜刀 扫帚 小提琴",
    "张": "报纸 白纸 名片 车票 门票 贺卡 明信片",
    "首": "歌曲 古诗 唐诗 儿歌",
    "朵片": "白云 乌云 雪花",
    "颗": "星星",
    "架": "客机 战斗机 无人机",
    "盏": "台灯 路灯",
    "顶": "草帽",
    "幅张": "油画 山水画",
    "封张": "信 书信",
    "幅张本册": "画",
    "张把本": "纸",
    "朵枝支棵株把": "花 鲜花",
    "条件": "裤子 裙子 短裤 牛仔裤 围巾 毯子",
    "条根": "绳子 黄瓜 尾巴 领带 项链 毛巾 腿 胳膊 虫子 蚯蚓",
    "张本册把": "邮票 照片 相片 明信片 名片 钞票 收据 试卷 白纸 车票 门票",
    "首篇本册": "诗 古诗 唐诗 儿歌",
    "篇本": "论文 作文",
    "支台只": "手机",
    "辆架": "马车",
    "艘": "渔船 小船 帆船",
    "座条": "桥 大桥 隧道 山脉",
    "条只": "腿 尾巴",
    "盏只台": "灯 电灯 台灯 路灯",
    "座栋间": "房子 别墅 教堂 食堂 礼堂 餐厅",
}
#: The corpus vouches for a measure word with this many uses, and this share of the noun's.
_LEAST_USES, _LEAST_SHARE = 3, 0.03


def _rows(path: Path) -> Iterator[list[str]]:
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as file:
        yield from (line.rstrip("\n").split("\t") for line in file)


def variant_rows(lists: Path) -> Iterator[str]:
    in_taiwan: Counter[str] = Counter()
    for word, count in _rows(lists / "taiwan-word-counts.tsv.xz"):
        in_taiwan[fold(word)] += int(count)
    for right, variant, _ in _rows(lists / "variant-words.tsv"):
        # Others differ only by a Traditional or rare character, which is not a choice of words.
        if (
            variant not in _DISTINCT.split()
            and fold(variant) == variant
            and len(variant) == len(right)
        ):
            shared = in_taiwan[right] >= _TAIWAN_RATIO * max(in_taiwan[variant], 0.1)
            yield f"{variant} {right} {'ST' if shared else 'S'}\n"


def measure_rows(lists: Path, corpus: Path) -> Iterator[str]:
    usual: dict[str, str] = defaultdict(str)
    for noun, _, words in _rows(lists / "measure-words.tsv"):
        if noun not in _LOOSE.split() and not set(MEASURES).isdisjoint(words):
            usual[noun] = words.replace(" ", "")
    for words, nouns in _MORE.items():
        for noun in nouns.split():
            usual[noun] += words
    uses = _uses(corpus, list(usual))
    for noun, words in sorted(usual.items()):
        counts = uses[noun]
        least = max(_LEAST_USES, _LEAST_SHARE * counts.total())
        heard = {word for word, count in counts.items() if count >= least}
        heard.update(*(kin for key, kin in _KIN.items() if not set(key).isdisjoint(words)))
        # A common typo, which sounds the same.
        heard -= {"颗"} if "棵" in words else set()
        best = sorted(dict.fromkeys(w for w in words if w in MEASURES), key=lambda w: -counts[w])
        yield f"{noun} {''.join(best)} {''.join(sorted(heard - set(best)))}".rstrip() + "\n"


def _uses(corpus: Path, nouns: list[str]) -> dict[str, Counter[str]]:
    """Only where the noun ends a clause, so that it is surely what is counted."""
    pattern = re.compile(f"(?<!第)[一两三四五几这那]([{MEASURES}])(\\w{{1,4}})[，。、；！？]")
    uses: dict[str, Counter[str]] = {noun: Counter() for noun in nouns}
    for path in sorted(corpus.glob("*.txt.xz")):
        for measure, noun in pattern.findall(fold(lzma.decompress(path.read_bytes()).decode())):
            if noun in uses:
                uses[noun][measure] += 1
    return uses


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.word_tables", description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with corpus/ and lists/ in it")
    parser.add_argument("--out", type=Path, default=Path("data"))
    arguments = parser.parse_args()
    lists, corpus = arguments.data / "lists", arguments.data / "corpus"
    tables = {VARIANT_WORDS: variant_rows(lists), MEASURE_WORDS: measure_rows(lists, corpus)}
    for name, rows in tables.items():
        (arguments.out / name).write_text("".join(rows), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
