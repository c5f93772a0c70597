"""Positions and failures as code to paste into a test."""

import re
import sys
from collections.abc import Iterable

import euchre
from euchre._support.checks import check_type
from euchre.core import State
from euchre.core.source_code import state_code, variant_code


def as_code(state: State) -> str:
    """Python that sets `variant`, and `state` to a game equal to this one."""
    variant = check_type("state", state, State).variant
    code = f"variant = {variant_code(variant)}\nstate = {state_code(state, 'variant')}"
    return with_imports(code, [type(variant)])


def with_imports(code: str, own: Iterable[object]) -> str:
    """The code, after imports of the library's names and of those of `own` that can be imported."""
    homes = dict.fromkeys(euchre.__all__, "euchre")
    homes |= dict.fromkeys(("check_bot", "check_same", "check_variant"), "euchre.testing")
    for thing in own:
        name, module = getattr(thing, "__name__", ""), getattr(thing, "__module__", "")
        if getattr(euchre, name, None) is not thing:
            homes.pop(name, None)  # The user's class may have the name of one of ours.
            if module != "__main__" and getattr(sys.modules.get(module), name, None) is thing:
                homes[name] = re.sub(r"^(euchre\.\w+)\._.*", r"\1", module)
    # Each by name, since `import *` is not allowed in a function.
    used = sorted(set(re.findall(r"(?<![\w.'])\w+", code)) & homes.keys())
    imports = [
        f"from {module} import {', '.join(name for name in used if homes[name] == module)}\n"
        for module in sorted({homes[name] for name in used})
    ]
    return "".join(imports) + code
