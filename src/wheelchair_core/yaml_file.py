"""Reading the YAML files that users type."""

from copy import deepcopy
from functools import lru_cache
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.events import AliasEvent, CollectionEndEvent, CollectionStartEvent, ScalarEvent

from wheelchair_core.errors import UserError

_LARGEST_KB = 256
_MOST_VALUES = 5000  # with every alias written out
_DEEPEST = 20
_LONGEST_NUMBER = 40  # characters


class _Constructor(SafeConstructor):
    """YAML 1.2 has no dates, so what looks like one stays text."""


_Constructor.add_constructor("tag:yaml.org,2002:timestamp", SafeConstructor.construct_yaml_str)


def read_mapping(path: Path) -> dict[Any, Any]:
    """The mapping in a YAML 1.2 file, in which `3e-2` is a number and a repeated key an error."""
    try:
        with path.open("rb") as file:
            text = file.read(1024 * _LARGEST_KB + 1)
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from error
    if len(text) > 1024 * _LARGEST_KB:
        raise UserError(f"{path}: is larger than the {_LARGEST_KB} kB that such a file may be")
    try:
        content = deepcopy(_parse(text))
    except MarkedYAMLError as error:
        problem = " ".join(str(error.problem).split())
        if b":\xc2\xa0" in text or b"\n\xc2\xa0" in text:
            problem += "; the file has no-break spaces, which must be ordinary ones"
        raise UserError(f"{path}, line {error.problem_mark.line + 1}: {problem}") from error
    except YAMLError as error:
        raise UserError(f"{path}: not UTF-8 text") from error
    except (AssertionError, LookupError, TypeError, ValueError) as error:  # such as `!!int left`
        raise UserError(f"{path}: cannot be read as YAML: {error}") from error
    if not isinstance(content, dict):
        raise UserError(f"{path}: expected lines of the form 'name: value'")
    return content


@lru_cache(16)
def _parse(text: bytes) -> Any:
    """The parser is slow, and several stages read the same array, vocabulary or language."""
    _check_limits(text)
    yaml = YAML(typ="safe", pure=True)
    yaml.Constructor = _Constructor
    return yaml.load(text)


def _check_limits(text: bytes) -> None:
    """Refuse, before it is built, whatever would take long or overflow."""
    values, sizes = 0, dict[str | None, int]()
    unclosed: list[tuple[str | None, int]] = []  # each anchor, and the count of values before it
    for event in YAML(typ="safe", pure=True).parse(text):
        problem = ""
        if isinstance(event, AliasEvent):
            values += sizes.get(event.anchor, 0)
        elif isinstance(event, CollectionStartEvent):
            unclosed.append((event.anchor, values))
            values, sizes[event.anchor] = values + 1, _MOST_VALUES  # It is endless inside itself.
        elif isinstance(event, CollectionEndEvent):
            anchor, before = unclosed.pop()
            sizes[anchor] = values - before
        elif isinstance(event, ScalarEvent):
            values, sizes[event.anchor] = values + 1, 1
            digits = event.value.lstrip("+-")
            if len(digits) > _LONGEST_NUMBER and digits[0].isdigit() and digits.isalnum():
                problem = f"a number may have at most {_LONGEST_NUMBER} digits"
        if len(unclosed) > _DEEPEST:
            problem = f"values may be nested at most {_DEEPEST} deep"
        if values > _MOST_VALUES:
            problem = f"a file may hold at most {_MOST_VALUES} values, counting those of aliases"
        if problem:
            raise MarkedYAMLError(problem=problem, problem_mark=event.start_mark)
