"""The lines of lines.txt and cases.jsonl, with the citations in them. They are model-labelled."""

import json
import re
from pathlib import Path


def read_lines():
    """Each line as {"form", "text", "chapter", "expect"}, like those of cases.jsonl."""
    form, lines = "", []
    for line in Path(__file__).with_name("lines.txt").read_text("utf-8").splitlines():
        if line.startswith("## "):
            form = line[3:]
        elif match := re.fullmatch(r"(?!#)(?:([A-Z])\| )?(.*) =>(.*)", line):
            text, expect = match[2].replace("\\n", "\n"), re.findall(r"(?:ASOP )?\S+", match[3])
            lines.append({"form": form, "text": text, "chapter": match[1], "expect": expect})
    return lines


LINES = read_lines()
CASES = [
    json.loads(line)
    for line in Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()
]

# What generated texts are made of: parts of citations, and what stands around them.
FRAGMENTS = [
    *"A7.35 a11.19 A11 B7 E4 E12 A.1 C.5B A11.77 G4.999 D.2.401 A25 B30 Q1 L2.5 OCG8 CG8".split(),
    *"7.21 7.353 .52 .353 12.5 4.5 15 2 51 3.41A 4-6-7 A a B see per rule Section ASOP".split(),
    *"step RB hex page MP EX rules and to in cannot for pillbox Close Combat May Q&A é".split(),
    *"- – — / , ; . & ( ) [ ] : $ % ’s ://".split(),
    *[" "] * 30,
    *[", ", ". ", "\n", "\r\n", "\n\n", "\xa0"],
]
