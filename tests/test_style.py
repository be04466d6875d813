"""The rules of the house that no linter knows."""

import ast
import re
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "colloc_duck"
TEMPLATES = {path.relative_to(ROOT / "sql").as_posix(): path.read_text("utf-8") for path in ROOT.glob("sql/**/*.sql")}
MODULES = {path.relative_to(PACKAGE).as_posix(): ast.parse(path.read_text("utf-8")) for path in PACKAGE.rglob("*.py")}
CREATED = re.compile(r"create (?:or replace )?temp (?:table|view) (?:if not exists )?(\w+|\{\{.*?\}\}\w*)")


def declared(text, field):
    return {name for names in re.findall(rf"^-- {field}: (.*)", text, re.M) for name in re.findall(r"\w+", names)}


def code_of(text):
    return re.sub(r"--.*|\{#.*?#\}", "", re.sub(r"(?s)\{#.*?#\}", "", text))


def strings_in(tree):
    """The text that a module may show, which leaves out its docstrings."""
    bare = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    found = (node for node in ast.walk(tree) if isinstance(node, ast.Constant) and id(node) not in bare)
    return [node.value for node in found if isinstance(node.value, str)]


def each_folder(files):
    return pytest.mark.parametrize("folder", sorted({name.rpartition("/")[0] for name in files}))


def within(files, folder):
    return {name: content for name, content in files.items() if name.rpartition("/")[0] == folder}


@each_folder(TEMPLATES)
def test_a_template_is_one_step_that_names_the_temporary_tables_it_reads_and_leaves(folder):
    makers = Counter(name for text in TEMPLATES.values() for name in set(CREATED.findall(text)))
    faults = []
    for template, text in within(TEMPLATES, folder).items():
        code, left = code_of(text), set(CREATED.findall(text))
        steps = set(re.findall(r"(\w+) as (?:not )?(?:materialized )?\(", code))
        used = set(re.findall(r"\b(?:from|join|into|update|table)\s+(?:temp\.)?(\w+)\b(?!\.)", code))
        faults += [
            f"{template} reads {name}" for name in (used & makers.keys()) - steps - left - declared(text, "Reads")
        ]
        faults += [f"{template} leaves {name}" for name in left ^ declared(text, "Leaves")]
        faults += [f"{template} leaves several tables"] * (len(left) > 1)
        faults += [f"{template} is not alone in making {name}" for name in left if makers[name] > 1]
    assert faults == []


@each_folder(MODULES)
def test_temporary_tables_are_made_in_templates(folder):
    modules = within(MODULES, folder).items()
    assert [name for name, tree in modules if any(CREATED.search(text) for text in strings_in(tree))] == []


@each_folder([name for name in MODULES if not name.startswith("cli/")])
def test_a_message_names_options_and_commands_through_the_voice(folder):
    shell = re.compile(r"(?<![\w-])--[a-z]{2}|(?<!\S)-o\b|(?:: |`)colloc-duck [a-z]")
    modules = within(MODULES, folder).items()
    found = [(name, text) for name, tree in modules for text in strings_in(tree) if shell.search(text) and " " in text]
    assert found == []


def test_no_two_classes_share_a_name():
    names = Counter(node.name for tree in MODULES.values() for node in tree.body if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and not name.startswith("_")] == []
