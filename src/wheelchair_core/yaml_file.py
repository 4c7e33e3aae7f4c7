"""Reading the YAML files that users type."""

from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from wheelchair_core.errors import UserError


def read_mapping(path: Path) -> dict[Any, Any]:
    """The mapping in a YAML 1.2 file, in which `3e-2` is a number and a repeated key an error."""
    try:
        content = YAML(typ="safe", pure=True).load(path.read_bytes())
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from error
    except MarkedYAMLError as error:
        raise UserError(f"{path}, line {error.problem_mark.line + 1}: {error.problem}") from error
    except YAMLError as error:
        raise UserError(f"{path}: not UTF-8 text") from error
    if not isinstance(content, dict):
        raise UserError(f"{path}: expected lines of the form 'name: value'")
    return content
