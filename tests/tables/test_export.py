"""The JSDoc that the page's interpreter is checked against describes what Python exports."""

import inspect
import re
from typing import get_args

from asl_ref.tables import model, program
from tests.conftest import ROOT

LAYOUT = ROOT / "site" / "static" / "calculator" / "engine" / "programs.js"
TYPEDEF = re.compile(r"@typedef \{object\} Calc(\w+)(.*?)\*/", re.DOTALL)
PROPERTY = re.compile(r"@property \{[^}]*\}[\s*]+(\w+)")


def exported_classes(annotation, classes):
    """Add the class of an annotation, and those of its fields, to `classes`."""
    if inspect.isclass(annotation) and annotation.__module__ in (model.__name__, program.__name__):
        classes[annotation.__name__] = annotation
        for field in annotation.__annotations__.values():
            exported_classes(field, classes)
    for argument in get_args(annotation):
        exported_classes(argument, classes)
    return classes


def test_each_exported_class_has_a_typedef_with_its_fields():
    typedefs = TYPEDEF.findall(LAYOUT.read_text("utf-8"))
    documented = {name: PROPERTY.findall(body) for name, body in typedefs}
    exported = {}
    for name, exported_class in exported_classes(program.Program, {}).items():
        tag = ["type"] if exported_class in get_args(program.Action) else []
        exported[name] = [*tag, *exported_class.__annotations__]
    assert len(exported) > 15
    assert documented == exported
