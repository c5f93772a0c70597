"""Running the code in a failure's message, as if it were pasted into a test."""

import textwrap


def _run(code, local):
    names = {thing.__name__: thing for thing in local}
    exec(f"def test():{textwrap.indent(code, '    ')}\n    return state", names)
    return names["test"]()


def pasted(message, *local):
    """Run all of it. `local` are the classes and functions that it could not import."""
    _run(message.partition("This code shows it:\n")[2], local)


def reached(message, *local):
    """The state that it reaches before its last line."""
    return _run(message.partition("This code shows it:\n")[2].rpartition("\n")[0], local)
