"""The worked cases, and random questions as players might type them, mistakes included."""

import json
from pathlib import Path

CASES = Path(__file__).parent / "cases"
ODD_TEXTS = [
    *"0 -1 +2 2½ 0.3 0.1 5/2 1/0 4,4 1,000 4+4+1 4++1 .5 7. 1e3 99 -9 1000000000 50%".split(),
    *["x", "٣", "４"],
    *["", " ", "2 1/2", "− 1", " 3\u00a0", "true", "No", "`fp`", "İ", "a\tb", "3\ufeff", "😀" * 70],
]


def worked_cases():
    """Every case of `cases/tables.json` and `cases/ordnance.json`."""
    files = (CASES / "tables.json", CASES / "ordnance.json")
    return [case for path in files for case in json.loads(path.read_text("utf-8"))]


def _counter(asked, chance):
    written = chance.choice(asked.forms)
    text = written.written
    for name, low, high in written.fields:
        value = chance.randint(max(low, -3), min(high, 9 if low < 9 else 160))
        text = text.replace(f"+{name.upper()}", f"{value:+}").replace(name.upper(), str(value), 1)
    return text


def _item(asked, chance):
    if asked.forms:
        return _counter(asked, chance)
    return asked.joined_by.join(chance.choices(asked.choices, k=1 + bool(asked.joined_by)))


def _value(asked, chance):
    if chance.random() < 0.03:
        return chance.choice(ODD_TEXTS)
    if asked.compare and ".." not in asked.compare[0] and chance.random() < 0.8:
        return chance.choice(asked.compare)
    if asked.kind == "flag":
        return chance.choice(["true", "true", "no"])
    if asked.kind == "list":
        return chance.choice([",", ", "]).join(
            _item(asked, chance) for _ in range(chance.randint(1, 3))
        )
    if asked.kind in ("choice", "counter") or (asked.choices and chance.random() < 0.5):
        return chance.choice([str, str.upper])(_item(asked, chance))
    if asked.named and chance.random() < 0.5:
        names = [each.name for each in chance.choices(asked.named, k=chance.choice([1, 1, 2]))]
        return "+".join(names).replace("-", chance.choice("- "))
    lowest = max(asked.minimum, -4)
    whole = chance.randint(lowest, min(asked.maximum, max(lowest, 0) + chance.choice([4, 9, 30])))
    return f"{whole}{chance.choice(['', '', '½', '.3', '+1']) if asked.kind == 'number' else ''}"


def _modifier(modifier, chance):
    name = modifier.name if chance.random() < 0.9 else modifier.name.partition("-")[2].upper()
    if chance.random() < 0.03:
        return f"{name}={chance.choice(ODD_TEXTS)}"
    if modifier.effect == "given":
        return f"{name}={chance.choice(['-1', '-2', '0', '1', '8-1', '2'])}"
    return f"{name}={chance.randint(0, 3)}" if modifier.most > 1 else name


def _roll(throw, chance):
    if chance.random() < 0.03:
        return chance.choice(ODD_TEXTS)
    dice = [chance.choice([1, chance.randint(1, throw.sides)]) for _ in range(throw.number)]
    return str(sum(dice)) if chance.random() < 0.3 else ",".join(map(str, dice))


def random_question(calculator, chance, *, rolls=True):
    """The inputs and the modifiers of a question. About a third are refused."""
    share = min(0.3, 2.5 / (len(calculator.inputs) + 1))
    asked = [x for x in calculator.inputs if chance.random() < (0.99 if x.required else share)]
    inputs = {each.name: _value(each, chance) for each in asked}
    for throw in calculator.throws if rolls and chance.random() < 0.5 else ():
        inputs |= {throw.name: _roll(throw, chance)} if chance.random() < 0.7 else {}
    if rolls and chance.random() < 0.05:
        inputs["rolls"] = f"2,{chance.randint(1, 7)}"
    count = chance.choice([0, 1, 1, 2, 3]) if calculator.modifiers else 0
    return inputs, [
        _modifier(each, chance) for each in chance.choices(calculator.modifiers, k=count)
    ]
